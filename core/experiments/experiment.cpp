#include "core/experiments/experiment.h"

#include <algorithm>

namespace neurarium {

const LabData* Experiment::data_for(const std::shared_ptr<const Dataset>& set) const {
    const auto found = std::ranges::find(data, set, &LabData::set);
    return found != data.end() ? &*found : nullptr;
}

std::vector<std::shared_ptr<const Dataset>> Experiment::sets_in_run() const {
    std::vector<std::shared_ptr<const Dataset>> sets;
    for (const auto& moment : run.moments)
        if (const auto& set = moment->tracks.front().job.data; std::ranges::find(sets, set) == sets.end())
            sets.push_back(set);
    return sets;
}

} // namespace neurarium
