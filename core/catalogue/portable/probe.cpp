// Child processes are the pool's, so a build without it asks the drivers itself, and falls with one that crashes.
#include "core/catalogue/probe.h"

namespace neurarium {

std::vector<DriverDevice> probe_devices(DeviceKind kind, const std::stop_token& /*stop*/) {
    try {
        return list_here(kind);
    } catch (const DeviceError& error) {
        return {{.info = {.spec = {.kind = kind}, .missing = trouble_from(error)}}};
    }
}

std::unique_ptr<Device> open_after_trial(const DeviceSpec& spec, const std::stop_token& /*stop*/) {
    return open_here(spec);
}

} // namespace neurarium
