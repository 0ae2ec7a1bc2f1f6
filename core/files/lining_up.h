// Makes data look as a net's training data did: the same scaling and class numbers.
#pragma once

#include "core/data/bitmap.h"
#include "core/files/layout.h"

namespace neurarium {

/// "7×11"
std::string grid_text(GridSize grid);

} // namespace neurarium
