// The Characters lab's part of an experiment: its sets, the drawing and the pinned runs.
#include "core/experiments/experiment.h"
#include "ui/labs/characters/characters_lab.h"
#include "ui/labs/characters/curves_card.h"
#include "ui/labs/characters/draw_grid.h"
#include "ui/labs/characters/draw_panel.h"
#include "ui/views/numbers.h"

#include <algorithm>

namespace neurarium {

void CharactersLab::add_own_part(Experiment& experiment) const {
    experiment.lab = LabKind::characters;
    for (const ShelfEntry& entry : shelf_.entries()) {
        const bool own = entry.kind == ShelfEntry::Kind::own;
        const bool current = &entry == &shelf_.current();
        if (current)
            experiment.chosen = static_cast<int>(experiment.data.size());
        if (own || current)
            experiment.data.push_back({.set = current ? set_->data : std::make_shared<const Dataset>(entry.make()),
                                       .recipe = {entry.name},
                                       .title = own ? entry.title.toStdString() : ""});
    }
    experiment.pinned = curves_->pinned();
    experiment.drawing = coverage_of(draw_->grid().pixels(), set_->shape);
    experiment.view.set_number("neuron", scene_.neuron + 1);
    if (scene_.first_is_chosen)
        experiment.view.set_number("hidden_neuron", scene_.first_neuron + 1);
}

void CharactersLab::take_own_part(const Experiment& experiment) {
    reader_.cancel();
    finder_.cancel();
    const LabData& chosen = experiment.data[experiment.chosen];
    Shelf shelf;
    const auto offered = std::ranges::find(shelf.entries(), chosen.recipe.name, &ShelfEntry::name);
    const bool as_offered = offered != shelf.entries().end() && (chosen.recipe.seed == 1 || !chosen.set->grid);
    auto index = static_cast<int>(offered - shelf.entries().begin());
    for (const LabData& data : experiment.data) {
        if (&data == &chosen ? as_offered : data.title.empty())
            continue;
        shelf = shelf.with_own(*data.set, data.title.empty() ? tr("My set") : text_of(data.title), true);
        index = &data == &chosen ? shelf.index() : index;
    }
    take_shelf(shelf.at(index), chosen.set);
    draw_->begin_set();
    if (experiment.drawing)
        draw_->grid().set_pixels(scale_to_grid(*experiment.drawing, set_->shape));
    if (shelf_.current().wired)
        step_card()->set_current_tab(1);
    curves_->set_pinned(experiment.pinned);

    const ViewChoices& view = experiment.view;
    scene_.neuron = view.whole("neuron", 0, 1, most_neurons) - 1;
    scene_.first_is_chosen = view.has("hidden_neuron");
    scene_.first_neuron = view.whole("hidden_neuron", 1, 1, most_neurons) - 1;
}

} // namespace neurarium
