#include "core/measure/kernels_used.h"

#include "core/devices/device.h"
#include "core/measure/problem.h"

#include <algorithm>

namespace neurarium {
namespace {

/// Has the shape of a device, and notes its launches instead of running them. Its memory is all zeros.
class DryDevice final : public Device {
public:
    struct SeenEnough : std::exception {};

    DryDevice(const DeviceInfo& device, bool shuffles) {
        const bool gpu_form = device.runs_gpu_form();
        const bool one_lane = gpu_form || device.spec.scalar || device.spec.kind == DeviceKind::serial;
        constexpr int middling_gpu = 512; // work-groups
        info_ = device;
        traits_ = {.lanes = one_lane ? 1 : 16,
                   .double_lanes = one_lane ? 1 : 8,
                   .gpu_form = gpu_form,
                   .processors = gpu_form ? middling_gpu : device.workers,
                   .largest_team = device.spec.kind == DeviceKind::cuda ? 1024
                                   : device.spec.scalar                 ? 32
                                                                        : 256,
                   .work_groups = gpu_form || device.spec.kind == DeviceKind::opencl,
                   .shuffles = shuffles,
                   .largest_buffer = std::size_t{1} << 40,
                   .memory = std::size_t{1} << 40};
        if (traits_.work_groups && !gpu_form)
            traits_.largest_team = shuffles ? 32 : 1;
    }

    void launch(const Launch& launch) override {
        const std::string name = kernel_names.at(static_cast<std::size_t>(launch.kernel));
        if (std::ranges::count(seen, name, &KernelUse::name) == 0) {
            KernelUse& use = seen.emplace_back(KernelUse{name, {}});
            for (int field = 0; field < launch.plan.fields(); ++field)
                use.float_fields.push_back((launch.plan.float_fields() >> field & 1) != 0);
        }
        if (++launches_ == 100) // work that waits for a result would never end
            throw SeenEnough();
    }
    void finish() override {}
    BufferId allocate(std::size_t /*bytes*/) override { return {}; }
    void release(BufferId /*buffer*/) noexcept override {}
    void upload(BufferId /*to*/, std::size_t /*offset*/, std::span<const std::byte> /*from*/) override {}
    void download(BufferId /*from*/, std::size_t /*offset*/, std::span<std::byte> to) override {
        std::ranges::fill(to, std::byte{});
    }

    std::vector<KernelUse> seen;

private:
    int launches_ = 0;
};

} // namespace

std::vector<KernelUse> kernels_used(Work work, const DeviceInfo& device, const std::stop_token& stop) {
    // The net's shape can decide between kernels, but more data than this only takes longer to make.
    constexpr double enough_bytes = 8 << 20;
    while (work.size > 1024 && data_bytes(work) > enough_bytes)
        work.size /= 2;
    // A rung that is asked for by name can be read about on any device.
    DryDevice dry(device,
                  work.workload == Workload::sum && (device.spec.kind == DeviceKind::cuda || !work.variant.empty()));
    try {
        const std::unique_ptr<Problem> problem = make_problem(work, stop);
        const std::unique_ptr<Solver> solver = problem->solver(dry, work.variant);
        solver->reset();
        solver->run(stop);
    } catch (const DryDevice::SeenEnough&) {
        return dry.seen;
    } catch (const MeasuringStopped&) {
        return {};
    }
    return dry.seen;
}

} // namespace neurarium
