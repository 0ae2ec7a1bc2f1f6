#include "core/devices/barrier_cost.h"

#include "core/support/stopwatch.h"

#include <algorithm>
#include <array>

namespace neurarium {

double time_meeting(int calls, const std::function<void()>& meet) {
    std::array<double, 5> batches{};
    meet();
    for (double& seconds : batches) {
        const Stopwatch watch;
        for (int call = 0; call < calls; ++call)
            meet();
        seconds = watch.seconds() / calls;
    }
    std::ranges::sort(batches);
    return batches[batches.size() / 2];
}

int calls_to_time(int workers) {
    return std::max(1, 64 / workers);
}

} // namespace neurarium
