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

/// Empty if the workload has only one way. For thinking the first is the usual one, which an empty name means too.
/// For a sum they are the ladder's rungs, and an empty name means the highest that each device has.
std::vector<WorkVariant> variants_of(Workload workload);

} // namespace neurarium
