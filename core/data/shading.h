// How a CNN from a model file of version 1 has uneven light taken out of a photograph. Other nets use find_ink().
#pragma once

#include "core/data/bitmap.h"

namespace neurarium {

/// The strokes alone, whether they are darker or lighter than the paper round them. A picture that is small, has
/// evenly lit paper, or is largely ink comes back as it is.
Coverage without_shading(const Coverage& picture);

} // namespace neurarium
