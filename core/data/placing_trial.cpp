#include "core/data/placing_trial.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace neurarium {
namespace {

constexpr std::array tried_placings{Placing::centred, Placing::boxed, Placing::uncropped, Placing::whole};
constexpr GridSize trial_grid{12, 12};

/// For each picture, whether the one that looks most like it is of its class, and no other class has its double.
std::vector<bool> nearest_is_right(const std::vector<TrialPicture>& pictures, std::size_t placing) {
    const float blur = tried_placings[placing] == Placing::whole ? 0.02F : 0.3F; // within which two are doubles
    const auto squared = [](float one, float other) { return (one - other) * (one - other); };
    std::vector<bool> right;
    for (const TrialPicture& picture : pictures) {
        const std::vector<float>& own = picture.by_placing[placing];
        float same_class = HUGE_VALF;
        float other_class = HUGE_VALF;
        for (const TrialPicture& other : pictures) {
            float& nearest = other.class_name == picture.class_name ? same_class : other_class;
            if (&other != &picture)
                nearest =
                    std::min(nearest, std::inner_product(own.begin(), own.end(), other.by_placing[placing].begin(), 0.F,
                                                         std::plus(), squared));
        }
        right.push_back(other_class > std::max(same_class, blur));
    }
    return right;
}

} // namespace

TrialPicture::TrialPicture(const PictureViews& picture, std::string its_class)
    : size(picture.ink.size), on_paper(picture.on_paper),
      greys(std::ranges::any_of(picture.ink.amounts, [](float amount) { return amount > 0.25F && amount < 0.75F; })),
      class_name(std::move(its_class)) {
    for (std::size_t index = 0; index < tried_placings.size(); ++index)
        by_placing[index] = prepared(picture, {tried_placings[index]}, trial_grid).amounts;
}

Placing placing_for(const std::vector<TrialPicture>& pictures, bool exact) {
    const bool on_paper = 2 * std::ranges::count(pictures, true, &TrialPicture::on_paper) > std::ssize(pictures);
    const Placing preferred = !on_paper ? Placing::whole : exact ? Placing::uncropped : Placing::centred;
    const std::size_t usual = std::ranges::find(tried_placings, preferred) - tried_placings.begin();
    const std::vector<bool> usually_right = nearest_is_right(pictures, usual);
    std::size_t best = usual;
    double best_lead = 0;
    for (std::size_t index = 0; index < tried_placings.size(); ++index) {
        const std::vector<bool> right = nearest_is_right(pictures, index);
        double lead = 0;
        double differences = 0;
        for (std::size_t picture = 0; picture < right.size(); ++picture)
            if (right[picture] != usually_right[picture]) {
                lead += right[picture] ? 1 : -1;
                ++differences;
            }
        // The lead must be more than luck (a sign test), and worth giving up what the placings before it disregard.
        if (lead > 2 * std::sqrt(differences) && lead > best_lead + 0.08 * static_cast<double>(right.size())) {
            best = index;
            best_lead = lead;
        }
    }
    return tried_placings[best];
}

} // namespace neurarium
