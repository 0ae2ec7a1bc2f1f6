#include "core/devices/reference.h"

#include "core/devices/cpu_kernels.h"
#include "core/devices/host_memory.h"
#include "kernels/dialect/cpu.h"

#include <algorithm>
#include <cmath>

namespace neurarium {
namespace {

using Real = double;
using std::exp;
using std::log;
using std::tanh;

#include "kernels/plain/all.h"

constexpr std::array reference_kernels{NEURARIUM_PLAIN_KERNELS(NEURARIUM_WRAPPED)};

class ReferenceDevice final : public Device {
public:
    ReferenceDevice() {
        constexpr std::size_t tile_bytes = 64 << 20; // more data streams, rather than being kept again in double
        info_ = {.spec = {.kind = DeviceKind::serial}};
        traits_ = {.largest_buffer = tile_bytes, .memory = 2 * tile_bytes, .real_is_double = true};
    }

    BufferId allocate(std::size_t bytes) override {
        if (const auto buffer = memory_.allocate(bytes))
            return *buffer;
        throw out_of_device_memory(info_, bytes);
    }
    void release(BufferId buffer) noexcept override { memory_.release(buffer); }
    void upload(BufferId to, std::size_t offset, std::span<const std::byte> from) override {
        std::ranges::copy(from, memory_.bytes(to, offset, from.size()).begin());
    }
    void download(BufferId from, std::size_t offset, std::span<std::byte> to) override {
        std::ranges::copy(memory_.bytes(from, offset, to.size()), to.begin());
    }
    void launch(const Launch& launch) override {
        reference_kernels.at(static_cast<std::size_t>(launch.kernel))
            .run({}, launch.plan.data(), memory_.addresses(launch).data());
    }
    void finish() override {}

private:
    HostMemory memory_;
};

} // namespace

std::unique_ptr<Device> open_reference() {
    return std::make_unique<ReferenceDevice>();
}

} // namespace neurarium
