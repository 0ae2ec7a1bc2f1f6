// Notes one worker's timeline as it happens, in memory that does not grow with the length of the run.
#pragma once

#include "core/devices/trace.h"
#include "core/support/stopwatch.h"

namespace neurarium {

/// The most that a row can have.
constexpr std::size_t most_trace_spans = 4096;

class Recorder {
public:
    /// Times are read from `clock`. `between` is what the worker does between kernels: the program's own thread
    /// computes, and the others wait for it.
    Recorder(Stopwatch clock, TraceActivity between);

    double now() const { return clock_.seconds(); }

    /// The time since the last call, up to `end`, went on that.
    void spent(TraceActivity activity, double end);
    void spent(TraceActivity activity) { spent(activity, now()); }
    /// The same for time between kernels.
    void spent_outside(TraceActivity activity);
    void spent_outside() { spent_outside(between_); }

    void count_meeting(std::size_t bytes) {
        ++row_.totals.meetings;
        row_.totals.bytes += static_cast<std::int64_t>(bytes);
    }

    /// Up to the end of what was last spent.
    TraceRow finish(std::string name);

private:
    /// A stretch of time whose spans are only added up.
    struct Slice {
        std::array<double, all_activities.size()> seconds{};
        std::array<std::int64_t, all_activities.size()> spans{};
    };

    void halve_slices();

    Stopwatch clock_;
    TraceActivity between_;
    double last_ = 0;
    TraceRow row_;
    std::vector<Slice> slices_; ///< for all that comes after the row's own spans
    double slice_end_ = 0;
    double slice_seconds_ = 0;
};

} // namespace neurarium
