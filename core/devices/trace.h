// A recorded timeline: what each thread, rank or GPU queue was doing, from the start of a run to its end.
#pragma once

#include "core/devices/device_spec.h"

#include <array>
#include <cstdint>
#include <vector>

namespace neurarium {

enum class TraceActivity : std::int32_t { compute, wait, exchange, transfer };

inline constexpr std::array all_activities{TraceActivity::compute, TraceActivity::wait, TraceActivity::exchange,
                                           TraceActivity::transfer};

struct TraceSpan {
    double begin = 0; ///< seconds since the run began
    double end = 0;
    TraceActivity activity = TraceActivity::compute;
    /// 0 for a span just as it happened. A long run's later spans are gathered: each slice of its time then has one
    /// span for each activity, whose length is true but whose place in the slice is not. This is how many it stands
    /// for.
    std::int32_t gathered = 0;
};

struct TraceTotals {
    Phases phases;
    double outside = 0;        ///< seconds of `phases` between kernels, when only the program itself can work
    double idle = 0;           ///< the part of `outside` that was spent waiting
    std::int64_t meetings = 0; ///< barriers, or collective calls
    std::int64_t bytes = 0;    ///< that the workers published at them, all together
};

struct TraceRow {
    std::string name; ///< "Thread 0", "Rank 3", "Queue"
    TraceTotals totals;
    std::vector<TraceSpan> spans; ///< in order, without gaps, and a few thousand at most
};

struct Trace {
    double seconds = 0; ///< of the recorded pass, which recording makes a little slower than the timed ones
    std::vector<TraceRow> rows;
};

/// What workers pay to meet when none is late, in seconds.
struct MeetingCost {
    double barrier = 0;
    double byte = 0; ///< for each that ranks exchange; threads send none
};

/// "compute", as in the JSON.
std::string activity_id(TraceActivity activity);
double& seconds_in(Phases& phases, TraceActivity activity);
double seconds_in(const Phases& phases, TraceActivity activity);
double total_of(const Phases& phases);
/// The means over the rows.
TraceTotals mean_of(const Trace& trace);

} // namespace neurarium
