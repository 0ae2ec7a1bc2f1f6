// A picture file as points in the space of colours.
#pragma once

#include "core/data/clouds.h"

namespace neurarium {

/// A larger picture is scaled down to about this many.
constexpr int most_photo_pixels = 500'000;

/// Whether the file holds a picture, or is named as if it did.
bool names_a_picture(const std::string& path);

/// What is transparent counts as white. Throws an Error that names the file and the cause.
Photo read_photo(const std::string& path);
/// A drawing in one ink is mostly paper, which has no hue.
bool is_colourful(const Dataset& colours);

} // namespace neurarium
