// The Boundary lab's part of an experiment: its planes or its hum, and the pinned runs.
#include "core/experiments/experiment.h"
#include "ui/labs/boundary/boundary_cards.h"
#include "ui/labs/boundary/boundary_lab.h"
#include "ui/labs/learning_card.h"
#include "ui/views/numbers.h"

#include <algorithm>

namespace neurarium {
namespace {

LabData saved_entry(const PlaneEntry& entry) {
    if (entry.kind == PlaneEntry::Kind::generated)
        return {.recipe = {.name = builtin_prefix + entry.name, .seed = entry.seed, .noise = entry.noise},
                .plane = entry.plane};
    if (entry.kind == PlaneEntry::Kind::worked)
        return {.recipe = {example_prefix + entry.example}, .plane = entry.plane};
    return {.title = entry.title.toStdString(),
            .plane = entry.plane,
            .table = entry.table,
            .columns = entry.columns,
            .edited_from = entry.name};
}

/// The shelf goes to it.
void put_on_shelf(PlaneShelf& shelf, const LabData& data) {
    const auto offered = std::ranges::find(shelf.entries, data.recipe.name,
                                           [](const PlaneEntry& entry) { return saved_entry(entry).recipe.name; });
    if (!data.recipe.name.empty() && offered != shelf.entries.end()) {
        shelf.index = static_cast<int>(offered - shelf.entries.begin());
        offered->plane = data.plane;
        offered->seed = data.recipe.seed;
        offered->noise = data.recipe.noise.value_or(0);
        return;
    }
    shelf.add({.kind = data.table ? PlaneEntry::Kind::table : PlaneEntry::Kind::edited,
               .title = data.title.empty() ? BoundaryLab::tr("My points") : text_of(data.title),
               .plane = data.plane,
               .name = data.edited_from,
               .table = data.table,
               .columns = data.columns,
               .answers = data.table ? answer_columns(*data.table) : std::vector<int>()});
}

} // namespace

void BoundaryLab::add_own_part(Experiment& experiment) const {
    experiment.lab = LabKind::boundary;
    const std::shared_ptr<const Dataset> latest = experiment.run.moments.back()->tracks.front().job.data;
    LabData chosen = mode_ == BoundaryMode::filter ? LabData{latest, {.name = hum_name, .hum = hum_}}
                                                   : saved_entry(shelf_.current());
    if (const auto known = planes_.find(latest); known != planes_.end() && known->second == chosen.plane)
        chosen.set = latest;
    experiment.data = {chosen};
    for (const auto& set : experiment.sets_in_run())
        if (const auto known = planes_.find(set); set != chosen.set && known != planes_.end())
            experiment.data.push_back({.set = set, .plane = known->second});
    for (const PlaneEntry& entry : shelf_.entries)
        if (LabData own = saved_entry(entry); own.recipe.name.empty() && own.plane != chosen.plane)
            experiment.data.push_back(std::move(own));

    experiment.pinned = cards_->curves().pinned();
    if (neuron_picked_) {
        experiment.view.set_number("layer", scene_.chosen.layer + 1);
        experiment.view.set_number("neuron", scene_.chosen.neuron + 1);
    }
    experiment.view.set_number("weight_across", scene_.pair[0] + 1);
    experiment.view.set_number("weight_up", scene_.pair[1] + 1);
}

void BoundaryLab::take_own_part(const Experiment& experiment) {
    reader_.cancel();
    finder_.cancel();
    held_.reset();
    before_gesture_.reset();
    trails_ = std::make_shared<std::vector<WeightTrail>>();

    const LabData& chosen = experiment.data[experiment.chosen];
    PlaneShelf shelf;
    int index = shelf.index;
    for (const LabData& data : experiment.data) {
        if (!data.plane)
            continue;
        if (data.set)
            planes_[data.set] = data.plane;
        if (&data == &chosen || !data.title.empty())
            put_on_shelf(shelf, data);
        index = &data == &chosen ? shelf.index : index;
    }
    shelf.index = index;
    hum_ = chosen.plane ? HumSettings() : chosen.recipe.hum;
    mode_ = !chosen.plane ? BoundaryMode::filter : is_mlp(jobs().front()) ? BoundaryMode::layers : BoundaryMode::neuron;
    take_shelf(shelf);
    use_watching_pace();
    cards_->curves().set_pinned(experiment.pinned);

    const ViewChoices& view = experiment.view;
    const int inputs = jobs().front().data->features;
    const int layers = static_cast<int>(layers_of(experiment.run.present().tracks.front().state).size());
    neuron_picked_ = view.has("neuron");
    scene_.chosen = {view.whole("layer", layers, 1, layers) - 1, view.whole("neuron", 1, 1, most_neurons) - 1};
    scene_.hovered.reset();
    scene_.pair = {view.whole("weight_across", 1, 1, inputs) - 1, view.whole("weight_up", 2, 0, inputs) - 1};
    if (scene_.pair[0] == scene_.pair[1])
        scene_.pair[1] = -1;
}

} // namespace neurarium
