#include "core/measure/kernels_used.h"

#include "core/devices/cpu_device.h"
#include "core/measure/course.h"

#include <algorithm>

namespace neurarium {
namespace {

class LaunchWatcher final : public Device {
public:
    explicit LaunchWatcher(bool shuffles) {
        info_ = cpu_->info();
        traits_ = cpu_->traits();
        traits_.shuffles = shuffles; // the kernel is right for a warp of one too
        traits_.largest_team = 32;
    }

    void launch(const Launch& launch) override {
        const std::string name = kernel_names.at(static_cast<std::size_t>(launch.kernel));
        if (std::ranges::count(seen, name, &KernelUse::name) == 0) {
            KernelUse& use = seen.emplace_back(KernelUse{name, {}});
            for (int field = 0; field < launch.plan.fields(); ++field)
                use.float_fields.push_back((launch.plan.float_fields() >> field & 1) != 0);
        }
        cpu_->launch(launch);
    }
    void finish() override {}
    BufferId allocate(std::size_t bytes) override { return cpu_->allocate(bytes); }
    void release(BufferId buffer) noexcept override { cpu_->release(buffer); }
    void upload(BufferId to, std::size_t at, std::span<const std::byte> from) override { cpu_->upload(to, at, from); }
    void download(BufferId from, std::size_t at, std::span<std::byte> to) override { cpu_->download(from, at, to); }

    std::vector<KernelUse> seen;

private:
    std::unique_ptr<Device> cpu_ = open_cpu({.kind = DeviceKind::simd});
};

} // namespace

std::vector<KernelUse> kernels_used(const Work& work, DeviceKind device) {
    Work small = classroom_work(work.workload);
    small.divide = work.divide;
    small.variant = work.variant;
    small.batch = work.batch;
    // A rung that is asked for by name can be read about on any device.
    LaunchWatcher watcher(device == DeviceKind::cuda || !work.variant.empty());
    const std::unique_ptr<Course> course = make_course(small);
    const std::unique_ptr<Entrant> entrant = course->enter(watcher);
    entrant->reset();
    watcher.seen.clear();
    entrant->run({});
    return watcher.seen;
}

} // namespace neurarium
