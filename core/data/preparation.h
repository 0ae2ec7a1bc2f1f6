// What a picture goes through before a net sees it. A model records this, so that training and reading share it.
#pragma once

#include "core/data/bitmap.h"

namespace neurarium {

/// A bitmap with no more pixels is drawn pixel by pixel, and is taken exactly.
constexpr int most_exact_pixels = 16 * 16;

/// How the ink lay in training bitmaps that were taken as they stood. All is in their pixels.
struct UsualInk {
    double x = 0; ///< of its middle
    double y = 0;
    double width = 0; ///< of the box that it fills one way or the other
    double height = 0;
    double stroke = 0;     ///< few were thinner
    bool by_mass = false;  ///< the middle is the ink's centre of mass, and not that of its box
    bool inverted = false; ///< paper, or light, had the higher value

    bool operator==(const UsualInk&) const = default;
};

struct PicturePreparation {
    Placing placing = Placing::none;
    bool greys = true;
    /// If set, a row of the net's size is taken as it stands, and a picture is made to look like one.
    std::optional<UsualInk> usual;

    bool operator==(const PicturePreparation&) const = default;
};

/// The two ways to see a picture: Placing::whole takes its darkness, and every other placing its ink.
struct PictureViews {
    Coverage ink;
    Coverage darkness;
    bool on_paper = true;
};

inline PictureViews views_of_ink(const Coverage& ink) {
    return {ink, ink};
}

/// The rows of a set of bitmaps, whatever numbers it uses for paper and ink.
class RowViews {
public:
    explicit RowViews(const Dataset& bitmaps);
    PictureViews operator()(int row) const;
    bool inverted() const { return inverted_; }
    bool on_paper() const { return on_paper_; }

private:
    const Dataset& bitmaps_;
    float low_ = 0;
    float high_ = 1;
    bool inverted_ = false;
    bool on_paper_ = true;
};

/// From 0 to 1 on that grid.
Coverage prepared(const PictureViews& picture, const PicturePreparation& preparation, GridSize grid);

/// What makes a new picture look like the rows of a set of bitmaps.
PicturePreparation preparation_of(const Dataset& bitmaps);

/// At most `most` numbers below `count`, evenly spread.
std::vector<int> spread_below(int count, int most);

} // namespace neurarium
