// The best that any ADALINE could do, by least squares.
#pragma once

#include "core/learning/job.h"

namespace neurarium {

/// The least mean error ½Σ(t − sum)²; empty if finding it would take more than a second or two.
std::optional<double> best_linear_error(const Job& job);

} // namespace neurarium
