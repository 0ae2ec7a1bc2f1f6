// The separate patches of ink in a picture.
#pragma once

#include "core/data/bitmap.h"

#include <algorithm>

namespace neurarium {

/// Paler ink is shading, or the soft edge of a stroke.
constexpr float palest_mark = 0.2F;

/// Whole pixels. `right` and `bottom` lie just outside.
struct PixelBox {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    int width() const { return right - left; }
    int height() const { return bottom - top; }
    int length() const { return std::max(width(), height()); }
    bool holds(int x, int y) const { return x >= left && x < right && y >= top && y < bottom; }
    PixelBox grown_by(int pixels) const { return {left - pixels, top - pixels, right + pixels, bottom + pixels}; }
    /// An empty box adds nothing.
    PixelBox joined_with(const PixelBox& other) const;
};

struct Mark {
    PixelBox box;
    int area = 0;
    int outline = 0; ///< sides of pixels, those of holes included
    int on_edge = 0; ///< those of them that lie on the picture's edge

    double thickness() const { return 2.0 * area / outline; }
    Mark joined_with(const Mark& other) const;
};

enum class Touching { by_sides, by_corners_too };

struct Marks {
    Marks(const Coverage& picture, float palest, Touching touching = Touching::by_corners_too);

    /// Those that keep off the picture's edge as one mark, and likewise the others.
    Mark clear_of_edge() const;
    Mark reaching_edge() const;
    Mark together() const { return clear_of_edge().joined_with(reaching_edge()); }

    std::vector<Mark> all;
    std::vector<int> of_pixel; ///< an index into `all`, or −1
};

} // namespace neurarium
