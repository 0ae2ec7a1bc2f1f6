// Finds what is written or drawn in a picture, and leaves out the paper, its light and whatever lies round it.
#pragma once

#include "core/data/lighting.h"

namespace neurarium {

/// Larger pictures are best scaled down to this, in pixels: it is enough for the ink, and far quicker.
constexpr int longest_searched_side = 640;

/// From how dark each pixel is, from 0 to 1. The ink has the picture's size, and stays where it was.
FoundInk find_ink(const Coverage& darkness);

} // namespace neurarium
