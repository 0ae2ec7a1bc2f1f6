// The kernels' team words as MPI calls.
#pragma once

#include "core/devices/barrier_cost.h"
#include "core/devices/recorder.h"
#include "kernels/dialect/team.h"

#include <mpi.h>

#include <map>
#include <vector>

namespace neurarium {

class RankLink final : public Link {
public:
    RankLink(MPI_Comm pool, int ranks) : pool_(pool), counts_(ranks), offsets_(ranks) {}

    void sync() override {} // no other rank writes this one's memory
    void share(void* array, int items, std::size_t item_bytes) override;
    void publish(void* array, int items, std::size_t item_bytes) override { share(array, items, item_bytes); }

    /// All ranks call these together.
    MeetingCost time_meetings();
    void start_recording();

    BarrierRounds rounds;
    std::optional<Recorder> recorder; ///< set while recording

private:
    /// How long exchanges of one size take when no rank is late.
    struct Sample {
        std::int64_t met = 0;
        double seconds = 0;
    };

    void gather(void* array, int items, std::size_t item_bytes, int times);

    MPI_Comm pool_;
    std::vector<int> counts_;
    std::vector<int> offsets_;
    std::map<std::size_t, Sample> samples_;
};

} // namespace neurarium
