// Makes data look as a net's training data did: the same scaling and class numbers.
#pragma once

#include "core/data/bitmap.h"
#include "core/files/layout.h"

namespace neurarium {

/// "7×11"
std::string grid_text(GridSize grid);

/// Each feature's mean in the file's units.
std::vector<double> feature_means(const Dataset& data);
/// To mean 0 and deviation 1. A feature that never changes is only shifted.
InputScaling standard_scaling(const Dataset& data);
/// Leaves the data without an origin, since a net sees the values alone.
void apply_scaling(Dataset& data, const InputScaling& scaling);

/// Numbers the classes as in `classes`. Any others come after those.
void follow_classes(Dataset& data, const std::vector<std::string>& classes);

} // namespace neurarium
