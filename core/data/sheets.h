// Finds what could be a sheet of paper within a picture: a page on a desk, the inside of a frame, a plot's panel.
#pragma once

#include "core/data/marks.h"

namespace neurarium {

/// In pixels. Anything narrower is a bitmap, in which every pixel counts.
constexpr int least_sheet_side = 20;

struct Sheet {
    PixelBox box;
    Coverage picture; ///< of the box, with the sheet carried on into whatever else lies there
    Coverage beyond;  ///< 1 in those places
    bool four_sided = false;
    bool enclosed = false; ///< it keeps off the picture's edge, so it is no patch of light or shadow
};

/// The largest few, largest first. A bold character may look like one, so only what is written on it can tell.
std::vector<Sheet> sheets_in(const Coverage& darkness);

} // namespace neurarium
