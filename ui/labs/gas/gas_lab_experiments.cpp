// The Gas lab's part of an experiment: its clouds of points, and where they are seen from.
#include "core/experiments/experiment.h"
#include "ui/labs/gas/gas_controls.h"
#include "ui/labs/gas/gas_lab.h"
#include "ui/labs/gas/gas_view.h"

#include <algorithm>

namespace neurarium {
namespace {

constexpr int most_paintings = 1'000'000;

LabData saved_points(const SharedPoints& points, const PointFacts& facts) {
    using enum PointFacts::Kind;
    LabData data{.set = points, .photo = facts.photo, .painting = facts.painting};
    if (facts.kind == shape)
        data.recipe = {builtin_prefix + facts.source, facts.seed, points->rows};
    else if (facts.kind == letters)
        data.recipe = {builtin_prefix + letter_points, facts.seed};
    else if (facts.kind == photo)
        data.recipe = {photo_name};
    else if (facts.kind == text)
        data.text = facts.source; // its ink depends on the fonts, so the points are saved too
    return data;
}

PointFacts restored_facts(const LabData& data, const std::vector<PointOffer>& offers) {
    using enum PointFacts::Kind;
    const std::string& name = data.recipe.name;
    PointFacts facts{.photo = data.photo, .seed = data.recipe.seed};
    const auto offer =
        std::ranges::find(offers, name, [](const PointOffer& each) { return builtin_prefix + each.shape; });
    if (offer != offers.end()) {
        facts.kind = shape;
        facts.source = offer->shape;
    } else if (name == photo_name || name == builtin_prefix + letter_points) {
        facts.kind = name == photo_name ? photo : letters;
    } else if (data.painting > 0 && data.painting <= most_paintings) {
        facts.kind = painting;
        facts.painting = data.painting;
    } else if (!data.text.empty()) {
        facts.kind = text;
        facts.source = data.text;
    }
    return facts;
}

} // namespace

void GasLab::add_own_part(Experiment& experiment) const {
    experiment.lab = LabKind::gas;
    std::vector<SharedPoints> clouds = experiment.sets_in_run();
    clouds.insert(clouds.begin(), points_);
    for (const PointOffer& offer : shelf_.offers())
        if (offer.kind == PointFacts::Kind::painting) // a file that is not in use is still in its file
            clouds.push_back(offer.points);
    for (const SharedPoints& points : clouds) {
        if (experiment.data_for(points) != nullptr)
            continue;
        experiment.data.push_back(saved_points(points, shelf_.facts(points)));
        if (std::ranges::count(shelf_.offers(), points, &PointOffer::points) > 0)
            experiment.data.back().title = points->name;
    }

    if (const Viewpoint seen = viewpoint_to_show_.value_or(sides_[0].view->viewpoint()); seen != Viewpoint())
        experiment.view.values.insert({{"turn", seen.turn},
                                       {"tilt", seen.tilt},
                                       {"zoom", seen.zoom},
                                       {"pan_x", seen.pan.x()},
                                       {"pan_y", seen.pan.y()}});
}

void GasLab::take_own_part(const Experiment& experiment) {
    reader_.cancel();
    shelf_.forget_own();
    points_ = experiment.data[experiment.chosen].set;
    const std::vector<SharedPoints> in_run = experiment.sets_in_run();
    const int framing = shelf_.new_framing();
    for (const LabData& data : experiment.data) {
        PointFacts facts = restored_facts(data, shelf_.offers());
        if (data.set == points_ || std::ranges::count(in_run, data.set) > 0)
            facts.framing = framing;
        if (data.set == points_ || !data.title.empty() || facts.framing != 0)
            shelf_.know(data.set, facts);
        if (!data.title.empty())
            shelf_.keep(data.set);
    }
    shelf_.keep(points_);
    controls_->show_afresh(jobs());
    use_following_pace();

    const ViewChoices& view = experiment.view;
    const Viewpoint usual;
    viewpoint_to_show_ = {view.number("turn", usual.turn, -1e6, 1e6),
                          view.number("tilt", usual.tilt, -1.6, 1.6),
                          view.number("zoom", usual.zoom, 1e-3, 1e6),
                          {view.number("pan_x", 0, -1e6, 1e6), view.number("pan_y", 0, -1e6, 1e6)}};
}

} // namespace neurarium
