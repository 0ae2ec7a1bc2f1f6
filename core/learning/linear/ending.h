// Why a perceptron's or ADALINE's run ended, in a sentence or two for the class.
#pragma once

#include "core/learning/job.h"
#include "core/learning/state.h"

#include <string>

namespace neurarium {

struct Ending {
    bool converged = false; ///< it met its goal, or is proven to be at the best linear fit
    std::string words;      ///< empty while the run goes on
};

/// It calls a fit the best, or data inseparable, only with a proof, which may take it a second for large data.
Ending linear_ending(const Job& job, const State& state);

} // namespace neurarium
