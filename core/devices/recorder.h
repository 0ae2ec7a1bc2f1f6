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

    /// Computing up to a barrier or a collective call, and then `meeting()`, which returns how many of its seconds went
    /// on exchanging those bytes. Where meetings come so fast that reading the clock would slow the run, only some are
    /// timed, and the time between is split as theirs was. One that is not `usual` is always timed, and sets no
    /// example.
    void meet(std::size_t bytes, bool usual, const auto& meeting) {
        row_.totals.bytes += static_cast<std::int64_t>(bytes);
        const std::int64_t turn = ++row_.totals.meetings % timed_one_in;
        if (hurried_ && usual && turn != 0) {
            meeting();
            ++untimed_;
            if (turn == timed_one_in - 1)
                split_untimed(now());
            return;
        }
        const double arrival = now();
        const double exchange = meeting();
        met(arrival, exchange, now(), usual);
    }

    /// Up to the end of what was last spent.
    TraceRow finish(std::string name);

private:
    /// A prime, so that each of a loop's meetings gets its turn.
    static constexpr int timed_one_in = 23;

    /// A stretch of time whose spans are only added up.
    struct Slice {
        std::array<double, all_activities.size()> seconds{};
        std::array<std::int64_t, all_activities.size()> spans{};
    };

    void met(double arrival, double exchange, double departure, bool usual);
    void split_untimed(double end);
    void gather(TraceActivity activity, double end, int spans);
    void halve_slices();

    Stopwatch clock_;
    TraceActivity between_;
    double last_ = 0;
    TraceRow row_;
    std::vector<Slice> slices_; ///< for all that comes after the row's own spans
    double slice_end_ = 0;
    double slice_seconds_ = 0;
    Phases usual_; ///< of one step: running means over the meetings that were timed
    bool hurried_ = false;
    int untimed_ = 0; ///< meetings passed since `last_`
};

} // namespace neurarium
