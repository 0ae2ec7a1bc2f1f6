// Stands in the list of devices where the build may not use Linux's processes, sockets and namespaces.
#include "core/pool/pool.h"

namespace neurarium {
namespace {

DeviceError built_without_pool() {
    return DeviceError("This build has no MPI pool, which needs Linux.", "Use OpenMP.");
}

} // namespace

DeviceInfo describe_pool(const DeviceSpec& spec) {
    return {.spec = spec, .missing = trouble_from(built_without_pool())};
}

std::unique_ptr<Device> open_pool(const DeviceSpec& /*spec*/, const std::stop_token& /*stop*/) {
    throw built_without_pool();
}

} // namespace neurarium
