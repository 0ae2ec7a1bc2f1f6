// How barriers are timed, and how they are made dearer.
#pragma once

#include <functional>

namespace neurarium {

/// A barrier takes X times as long because the workers really go through it X times. At 2.5, that is twice and three
/// times by turns; every worker counts for itself, and all come to the same numbers.
class BarrierRounds {
public:
    explicit BarrierRounds(double times = 1) : times_(times) {}

    int next() {
        owed_ += times_;
        const int rounds = static_cast<int>(owed_);
        owed_ -= rounds;
        return rounds;
    }

private:
    double times_;
    double owed_ = 0;
};

/// The seconds that one call of `meet` takes when nobody is late. Every worker calls this at once, and each then
/// calls `meet` equally often: `calls` times in each of a few batches, whose median counts.
double time_meeting(int calls, const std::function<void()>& meet);
/// As many calls as keep that to some milliseconds.
int calls_to_time(int workers);

} // namespace neurarium
