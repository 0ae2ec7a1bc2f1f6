// Which kernels a piece of work launches, found out by watching a small run of it.
#pragma once

#include "core/measure/work.h"

#include <vector>

namespace neurarium {

struct KernelUse {
    std::string name;
    std::vector<bool> float_fields; ///< for each field of its plan; the others are ints
};

/// In the order of their first launches. A CPU stands in for the device, so that one need not be there.
std::vector<KernelUse> kernels_used(const Work& work, DeviceKind device);

} // namespace neurarium
