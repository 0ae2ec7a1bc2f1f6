// Other named ways of doing a workload's work.
#pragma once

#include "core/measure/work.h"

#include <vector>

namespace neurarium {

struct WorkVariant {
    std::string id;    ///< as typed on the command line, and as Work::variant has it
    std::string title; ///< "Table look-up"
    std::string idea;  ///< a sentence
};

/// The kernels of kernels/plain, which every workload has as its last variant.
inline constexpr std::string_view plain_variant = "plain";

/// The first is the usual one, which an empty name means too. But a sum's are the ladder's rungs, and there an empty
/// name means the highest that each device has.
std::vector<WorkVariant> variants_of(Workload workload);
/// The same to choose from: first the usual way, under its empty name.
std::vector<WorkVariant> ways_of(Workload workload);

} // namespace neurarium
