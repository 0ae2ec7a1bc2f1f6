// The CNN's thinking as a piece of work to race on.
#pragma once

#include "core/measure/problem.h"

namespace neurarium {

/// make_problem() for that workload.
std::unique_ptr<Problem> make_cnn_problem(const Work& work, const std::stop_token& stop);

} // namespace neurarium
