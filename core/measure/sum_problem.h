// The sum of many numbers, as work to race on.
#pragma once

#include "core/measure/problem.h"

namespace neurarium {

/// Whole numbers from −8 to 8, without 0. Floats add them exactly in any order, so a sum is either right or wrong.
/// After a stop request there are fewer.
std::vector<float> numbers_to_add(std::int64_t count, std::uint64_t seed, const std::stop_token& stop = {});
double exact_sum(const std::vector<float>& numbers);

/// Settles `automatic` for a sum of that many numbers.
DeviceSpec suited_to_sum(const DeviceSpec& choice, std::int64_t count);

/// make_problem() for that workload.
std::unique_ptr<Problem> make_sum_problem(const Work& work, const std::stop_token& stop);

} // namespace neurarium
