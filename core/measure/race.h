// Times one piece of work on several devices, fairly: each answer is checked against the serial device's first, and
// the repeats are interleaved after a warm-up.
#pragma once

#include "core/measure/measurement.h"

#include <functional>
#include <stop_token>
#include <vector>

namespace neurarium {

class Catalogue;

struct RaceOptions {
    int repeats = 5;
    std::optional<double> budget; ///< seconds; see MeasureOptions
};

/// One measurement for each device, in order. `progress` sees them each time that one changes. Throws an Error if the
/// work makes no sense; after a stop request it returns what it has.
std::vector<Measurement> race(const Work& work, const std::vector<DeviceSpec>& devices, const RaceOptions& options,
                              Catalogue& catalogue, const std::stop_token& stop = {},
                              const std::function<void(const std::vector<Measurement>&)>& progress = {});

} // namespace neurarium
