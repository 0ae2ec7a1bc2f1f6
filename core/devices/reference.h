// The plain kernels with `Real` as double, for one worker: what every other kernel and device is checked against.
#pragma once

#include "core/devices/device.h"

#include <memory>

namespace neurarium {

/// It has only the plain kernels.
std::unique_ptr<Device> open_reference();

} // namespace neurarium
