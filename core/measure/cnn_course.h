// The CNN's thinking as a piece of work to race on.
#pragma once

#include "core/measure/course.h"

namespace neurarium {

/// make_course() for that workload.
std::unique_ptr<Course> make_cnn_course(const Work& work, const std::stop_token& stop);

} // namespace neurarium
