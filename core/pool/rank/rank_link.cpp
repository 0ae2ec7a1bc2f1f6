#include "core/pool/rank/rank_link.h"

#include <algorithm>
#include <climits>

namespace neurarium {

void RankLink::share(void* array, int items, std::size_t item_bytes) {
    const int times = rounds.next();
    if (!recorder)
        return gather(array, items, item_bytes, times);

    // A collective both waits for the slowest rank and moves the data. A barrier first tells the two apart, but would
    // double the cost of small ones. So that is done now and then, and the rest are split as the last such one was.
    const std::size_t bytes = items * item_bytes;
    Sample& sample = samples_[bytes];
    const bool small = bytes <= 4096;
    const bool sampled = sample.met < 4 || sample.met % (small ? 128 : 32) == 0;
    ++sample.met;
    recorder->meet(bytes, small && !sampled, [&] {
        double began = 0;
        if (sampled) {
            MPI_Barrier(pool_);
            began = recorder->now();
        }
        gather(array, items, item_bytes, times);
        if (sampled)
            sample.seconds = (recorder->now() - began) / times;
        return sample.seconds * times;
    });
}

void RankLink::start_recording() {
    samples_.clear();
    recorder.emplace(Stopwatch(), TraceActivity::wait);
}

MeetingCost RankLink::time_meetings() {
    const int ranks = static_cast<int>(counts_.size());
    if (ranks == 1)
        return {};
    std::vector<std::uint32_t> words(std::max(ranks, 1 << 14));
    const auto time = [&](int items, int calls) {
        return time_meeting(calls, [&] { gather(words.data(), items, sizeof(std::uint32_t), 1); });
    };
    const double barrier = time(ranks, calls_to_time(ranks));
    const double large = time(static_cast<int>(words.size()), 2);
    return {barrier, std::max(large - barrier, 0.0) / static_cast<double>(words.size() * sizeof(std::uint32_t))};
}

/// Every rank's share is already where it belongs in its own copy of the array, hence MPI_IN_PLACE.
void RankLink::gather(void* array, int items, std::size_t item_bytes, int times) {
    const std::size_t words = item_bytes / sizeof(std::uint32_t);
    if (words * items > INT_MAX)
        throw Error("An array is too large for MPI to count.");
    const int ranks = static_cast<int>(counts_.size());
    for (int rank = 0; rank < ranks; ++rank) {
        const Share share = share_of(items, rank, ranks);
        offsets_[rank] = static_cast<int>(share.begin * words);
        counts_[rank] = static_cast<int>((share.end - share.begin) * words);
    }
    for (int round = 0; round < times; ++round)
        MPI_Allgatherv(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, array, counts_.data(), offsets_.data(), MPI_UINT32_T, pool_);
}

} // namespace neurarium
