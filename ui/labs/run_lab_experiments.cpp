// The part of an experiment that all labs with a run share.
#include "core/experiments/experiment.h"
#include "core/experiments/exports.h"
#include "ui/labs/kept_view.h"
#include "ui/labs/run_lab.h"

#include <cmath>

namespace neurarium {

Experiment RunLab::capture() const {
    Experiment experiment{.run = run_->record()};
    if (pace_chosen_ && std::isinf(pace_))
        experiment.view.set_text("pace", "flat-out");
    else if (pace_chosen_)
        experiment.view.set_number("pace", pace_);
    capture_view(*this, experiment.view);
    add_own_part(experiment);
    return experiment;
}

void RunLab::take_experiment(const Experiment& experiment) {
    stale_ = restoring_ = true;
    running_ = interrupted_ = false;
    seconds_run_ = 0;
    reset_view(*this);
    run_->restore(experiment.run);
    jobs_.clear();
    for (const Track& track : experiment.run.present().tracks)
        jobs_.push_back(track.job);
    pick_pace();
    take_own_part(experiment);
    restore_view(*this, experiment.view);
    if (experiment.view.text("pace") == "flat-out")
        set_pace(flat_out);
    else if (const double pace = experiment.view.number("pace", 0, 0.01, 1e12); pace > 0)
        set_pace(pace);
}

void RunLab::add_curves_export(const std::function<std::vector<Track>()>& tracks) {
    add_export(tr("Learning curves as a table…"), "curves.csv", [this, tracks](const std::string& path) {
        save_curves(tracks ? tracks() : run_->snapshot()->tracks, path);
    });
}

} // namespace neurarium
