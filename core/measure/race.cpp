#include "core/measure/race.h"

#include "core/measure/benchmark.h"

namespace neurarium {

std::vector<Measurement> race(const Work& work, const std::vector<DeviceSpec>& devices, const RaceOptions& options,
                              Catalogue& catalogue, const std::stop_token& stop,
                              const std::function<void(const std::vector<Measurement>&)>& progress) {
    const auto racers = [](const SpeedResults& results) { return results.benchmarks.front().series.front().points; };
    return racers(run_benchmarks({lay_out({.work = work, .devices = devices})}, {options.repeats, options.budget},
                                 catalogue, stop, [&](const SpeedResults& so_far) {
                                     if (progress)
                                         progress(racers(so_far));
                                 }));
}

} // namespace neurarium
