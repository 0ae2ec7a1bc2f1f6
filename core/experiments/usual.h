// What stands in for all that an experiment leaves out: the data that a name makes, and each lab's own settings.
#pragma once

#include "core/experiments/fields.h"
#include "core/learning/settings.h"

namespace neurarium {

constexpr int most_shape_points = 5'000'000;

/// What the lab opens on.
std::string usual_data_name(LabKind lab);

/// Its set or, in the Boundary lab, its plane. Throws an Error if the lab has no such data.
LabData made_data(LabKind lab, const DataRecipe& recipe);
/// Changes if a recipe ever makes other numbers than it did.
std::uint32_t data_checksum(const LabData& data);

/// The choices that other settings follow from.
struct JobWishes {
    std::optional<Method> method;
    std::optional<Method> beside; ///< a second one, to compare with
    std::optional<int> neurons;
    std::optional<Movement> movement;
    std::optional<std::int64_t> steps;
    std::optional<std::vector<int>> hidden;
};

/// Without a wish, the one that the lab would use for that data.
Method usual_method(LabKind lab, const LabData& data);

/// The one or two jobs that the lab would make of those choices. Throws an Error if it has no such method.
std::vector<Job> usual_jobs(LabKind lab, const LabData& data, const JobWishes& wishes);

} // namespace neurarium
