// Which kernels a piece of work launches, found out by a dry run.
#pragma once

#include "core/measure/work.h"

#include <stop_token>
#include <vector>

namespace neurarium {

struct KernelUse {
    std::string name;
    std::vector<bool> float_fields; ///< for each field of its plan; the others are ints
};

/// In the order of their first launches. The device is not opened, and need not be there.
std::vector<KernelUse> kernels_used(Work work, const DeviceInfo& device, const std::stop_token& stop = {});

} // namespace neurarium
