// The CNN lab's part of an experiment: its pictures, the user's drawings, the trained net and the pad.
#include "core/experiments/experiment.h"
#include "ui/labs/cnn/cnn_lab.h"
#include "ui/labs/cnn/pen_pad.h"
#include "ui/views/numbers.h"

namespace neurarium {

void CnnLab::add_own_part(Experiment& experiment) const {
    experiment.lab = LabKind::cnn;
    experiment.data = {{learning_from_, {learning_from_ == generated_ ? pen_digits_name : ""}}};
    if (desk_.diet != CnnDiet::file && desk_.opened_set)
        experiment.data.push_back({desk_.opened_set});
    if (desk_.opened_set)
        experiment.data.back().title = desk_.opened_set->name;
    if (desk_.drawings->rows > 0)
        experiment.kept_drawings = desk_.drawings;
    experiment.drawing = pad_->drawing();

    ViewChoices& view = experiment.view;
    if (desk_.given != first_desk_.given) {
        experiment.trained_net = desk_.given;
        view.set_text("trained_name", desk_.given_name.toStdString());
    }
    if (desk_.diet == CnnDiet::mixed)
        view.set_flag("mixed", true);
    view.set_text("net", learner_on_show_ ? "learner" : "trained");
    view.set_number("filter", scene_.spot.filter);
    view.set_number("cell", scene_.spot.cell);
    if (chosen_output_)
        view.set_number("output", *chosen_output_);
}

void CnnLab::take_own_part(const Experiment& experiment) {
    reader_.cancel();
    slide(false);
    const ViewChoices& view = experiment.view;
    const LabData& chosen = experiment.data[experiment.chosen];
    desk_ = first_desk_;
    if (experiment.kept_drawings)
        desk_.drawings = experiment.kept_drawings;
    if (experiment.trained_net) {
        desk_.given = experiment.trained_net;
        desk_.given_name = text_of(view.text("trained_name", tr("The saved net").toStdString()));
    }
    for (const LabData& data : experiment.data)
        if (!data.title.empty())
            desk_.opened_set = data.set;

    learning_from_ = chosen.set;
    if (chosen.recipe.name == pen_digits_name && chosen.recipe.seed == 1) {
        generated_ = chosen.set;
    } else if (chosen.set == desk_.drawings) {
        desk_.diet = CnnDiet::drawings;
    } else if (view.flag("mixed", false) && desk_.drawings->rows > 0) {
        desk_.diet = CnnDiet::mixed;
    } else {
        desk_.diet = CnnDiet::file;
        desk_.opened_set = chosen.set;
    }

    last_shown_.reset();
    accuracy_.reset();
    tested_.reset();
    learner_on_show_ = view.text("net", experiment.run.step > 0 ? "learner" : "trained") == "learner";
    scene_.spot = {view.whole("filter", first_spot.filter, 0, Cnn::filter_count - 1),
                   view.whole("cell", first_spot.cell, 0, Cnn::cells - 1)};
    pad_->set_drawing(experiment.drawing.value_or(first_drawing_));
    if (view.has("output"))
        chosen_output_ = view.whole("output", 0, 0, Cnn::outputs - 1);
}

} // namespace neurarium
