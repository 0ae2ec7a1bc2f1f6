// Chooses the placing for a set of pictures by trying each on some of them.
#pragma once

#include "core/data/preparation.h"

namespace neurarium {

constexpr int most_trial_pictures = 400;

struct TrialPicture {
    TrialPicture(const PictureViews& picture, std::string its_class);

    GridSize size;
    bool on_paper = true;
    bool greys = false;
    std::array<std::vector<float>, 4> by_placing; ///< small
    std::string class_name;
};

/// Ink is centred, `exact` bitmaps are left uncropped, and pictures without paper are taken whole, unless another
/// placing tells the classes apart clearly better, as where they differ in position or slant.
Placing placing_for(const std::vector<TrialPicture>& pictures, bool exact = false);

} // namespace neurarium
