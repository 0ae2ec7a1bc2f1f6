// What the user changes in the Gas lab, and how each change is undone.
#include "core/learning/gas/edits.h"
#include "core/learning/learner.h"
#include "ui/labs/gas/gas_controls.h"
#include "ui/labs/gas/gas_lab.h"
#include "ui/labs/gas/gas_view.h"
#include "ui/views/banner.h"
#include "ui/views/numbers.h"

#include <QAction>
#include <QUndoStack>

#include <algorithm>

namespace neurarium {
namespace {

constexpr int letter_neurons = 49;
constexpr double seconds_of_following = 200;

} // namespace

/// One change of the settings or the points. A drag of one slider, or one stroke of a brush, merges into one.
class GasLab::Change : public QUndoCommand {
public:
    /// A change with a `stroke` is painted, so the run goes on although the points are new.
    Change(GasLab& lab, GasJobs after, const QString& setting, int stroke = 0)
        : QUndoCommand(setting), lab_(lab), before_(lab.jobs()), after_(std::move(after)), stroke_(stroke),
          restarts_(stroke == 0 && !same_start(before_, after_)) {
        // The history may be showing an early stage of a painting, which must not replace the latest.
        const SharedPoints shown = before_.front().data;
        for (GasJobs* jobs : {&before_, &after_})
            for (Job& job : *jobs)
                if (job.data == shown)
                    job.data = lab.points_;
    }

    void undo() override {
        if (stroke_ != 0)
            lab_.shelf_.drop(after_.front().data);
        lab_.take(before_, restarts_);
    }
    void redo() override { setObsolete(!lab_.take(after_, restarts_)); }
    int id() const override { return restarts_ ? -1 : 0; }
    bool mergeWith(const QUndoCommand* command) override {
        const auto* next = static_cast<const Change*>(command);
        if (next->text() != text() || next->stroke_ != stroke_)
            return false;
        after_ = next->after_;
        return true;
    }

private:
    GasLab& lab_;
    GasJobs before_;
    GasJobs after_;
    int stroke_;
    bool restarts_;
};

/// A change to the neurons themselves. Undoing it keeps what the other neurons have learnt since.
class GasLab::HandEdit : public QUndoCommand {
public:
    HandEdit(GasLab& lab, const QString& name, int side, TrackEdit edit, TakeBack take_back)
        : QUndoCommand(name), lab_(lab), gesture_(lab.gesture_), side_(side), edit_(std::move(edit)),
          take_back_(std::move(take_back)) {}

    void redo() override {
        lab_.run().edit_tracks([before = before_, side = side_, edit = edit_](std::vector<Track>& tracks) {
            *before = tracks;
            for (int i = 0; i < std::ssize(tracks); ++i)
                if (side < 0 || side == i)
                    edit(tracks[i].job, tracks[i].state);
        });
    }
    void undo() override {
        lab_.run().edit_tracks([before = before_, side = side_, take_back = take_back_](std::vector<Track>& tracks) {
            for (int i = 0; i < std::min(std::ssize(tracks), std::ssize(*before)); ++i) {
                if (side >= 0 && side != i)
                    continue;
                auto& [job, state] = tracks[i];
                const Track& old = (*before)[i];
                if (state.step == old.state.step)
                    state.net = old.state.net;
                else
                    take_back(job, state, old);
                gas_of(job).neurons = old.job.gas().neurons;
                gas_of(job).heated_at = std::min(old.job.gas().heated_at, state.step);
                state = carry_over(state, old.job, job);
            }
        });
    }
    int id() const override { return 1; }
    bool mergeWith(const QUndoCommand* command) override {
        const auto* next = static_cast<const HandEdit*>(command);
        if (next->gesture_ != gesture_)
            return false;
        edit_ = next->edit_;
        return true;
    }

private:
    GasLab& lab_;
    int gesture_;
    int side_;
    TrackEdit edit_;
    TakeBack take_back_;
    std::shared_ptr<std::vector<Track>> before_ = std::make_shared<std::vector<Track>>(); ///< the run's thread's alone
};

void GasLab::connect_hands(int side) {
    GasView* view = sides_[side].view;
    // The run is a little ahead of the picture, so what was pointed at may have gone.
    const auto fits = [](const State& state, int neuron, const std::vector<double>& position) {
        return neuron < state.gas().neurons() && (position.empty() || std::ssize(position) == state.gas().dimensions);
    };
    connect(view, &GasView::gesture_begun, this, [this] { ++gesture_; });
    connect(view, &GasView::painted, this, &GasLab::paint);
    connect(view, &GasView::led, this, &GasLab::lead_points);
    connect(view, &GasView::neuron_dragged, this, [this, side, fits](int neuron, const std::vector<double>& position) {
        const auto drag = [=](Job&, State& state) {
            if (fits(state, neuron, position))
                place_neuron(state, neuron, position);
        };
        edit_by_hand(tr("Drag a neuron"), side, drag, [=](Job&, State& state, const Track& old) {
            if (fits(old.state, neuron, position) && fits(state, neuron, position))
                place_neuron(state, neuron, neuron_position(old.state.gas(), neuron));
        });
    });
    connect(view, &GasView::neuron_added, this, [this, side, fits](const std::vector<double>& position) {
        const auto add = [=](Job& job, State& state) {
            if (fits(state, 0, position))
                add_neuron(job, state, position);
        };
        edit_by_hand(tr("Add a neuron"), side, add, [=](Job& job, State& state, const Track& old) {
            if (const int added = old.state.gas().neurons(); fits(state, added, position))
                delete_neuron(job, state, added);
        });
    });
    connect(view, &GasView::neuron_removed, this, [this, side, fits](int neuron) {
        const auto remove = [=](Job& job, State& state) {
            if (fits(state, neuron, {}))
                delete_neuron(job, state, neuron);
        };
        edit_by_hand(tr("Delete a neuron"), side, remove, [=](Job& job, State& state, const Track& old) {
            // The history may be showing a step at which the neuron is still there.
            if (fits(old.state, neuron, {}) && state.step > old.state.step)
                restore_neuron(job, state, neuron, neuron_position(old.state.gas(), neuron));
        });
    });
    connect(view, &GasView::viewpoint_changed, this, [this, side](const Viewpoint& viewpoint) {
        GasView* other = sides_[1 - side].view;
        viewpoint == Viewpoint() ? other->frame_points() : other->set_viewpoint(viewpoint);
    });
}

void GasLab::edit_by_hand(const QString& name, int side, const TrackEdit& edit, const TakeBack& take_back) {
    undo_stack()->push(new HandEdit(*this, name, side, edit, take_back));
}

void GasLab::lead_points(PlanePoint shift) {
    // An edit in the past would drop what came after, which a passing mouse must never do.
    if (snapshot()->activity != Activity::running || snapshot()->step < snapshot()->last_step)
        return;
    run().edit_tracks([shift](std::vector<Track>& tracks) {
        for (Track& track : tracks)
            std::get<GasState>(track.state.net).hand = shift;
    });
}

void GasLab::paint(const std::vector<Dab>& dabs, bool erasing) {
    if (points_->features != 2)
        return;
    attempt([&] {
        GasJobs next = jobs();
        const SharedPoints painted = shelf_.paint(points_, dabs, erasing, next.front().seed);
        for (Job& job : next)
            job.data = painted;
        if (painted != points_)
            undo_stack()->push(new Change(*this, next, erasing ? tr("Erase") : tr("Spray"), gesture_));
    });
}

void GasLab::change(const GasJobs& next, const QString& setting) {
    if (next.front().data != jobs().front().data) { // these points replace any that are still being read
        reader_.cancel();
        banner()->withdraw(file_topic);
    }
    if (next != jobs())
        undo_stack()->push(new Change(*this, next, setting));
}

bool GasLab::take(GasJobs next, bool restarts) {
    const GasJobs before = jobs();
    for (std::size_t side = 0; side < next.size(); ++side) // reheating belongs to the run, not to the settings
        gas_of(next[side]).heated_at = restarts ? 0 : before.at(side).gas().heated_at;
    const bool taken = restarts ? restart(next) : edit(next);
    if (taken) {
        points_ = next.front().data;
        shelf_.keep(points_);
        const GasSettings& gas = next.front().gas();
        if (restarts && gas.motion.kind == Movement::following)
            use_following_pace();
        else if (restarts && !before.empty() && before.front().gas().steps != gas.steps)
            pick_pace();
    }
    controls_->show_jobs(jobs());
    return taken;
}

void GasLab::use_following_pace() {
    if (const GasSettings& gas = jobs().front().gas(); gas.motion.kind == Movement::following)
        set_pace(rounded(static_cast<double>(gas.steps) / seconds_of_following, 2));
}

std::vector<Job> GasLab::jobs_for_restart() const {
    GasJobs next = jobs();
    for (Job& job : next) {
        job.data = points_;
        gas_of(job).heated_at = 0;
    }
    return next;
}

void GasLab::choose_points(int index, Movement movement, std::uint64_t seed) {
    attempt([&] {
        const PointOffer offer = shelf_.offers().at(index < 0 ? shelf_.offer_of(points_, movement) : index);
        const SharedPoints points = shelf_.make(offer, controls_->point_count(), controls_->text(), seed);
        GasJobs next = with_points(jobs(), points, movement);
        for (Job& job : next)
            job.seed = seed;
        if (index >= 0)
            next = with_suitable_neurons(next);
        change(next, seed == jobs().front().seed ? tr("Points") : tr("Seed"));
    });
    controls_->show_points();
}

int GasLab::neurons_suiting(const SharedPoints& points) const {
    const PointFacts facts = shelf_.facts(points);
    if (facts.photo || facts.kind == PointFacts::Kind::letters)
        return facts.photo ? photo_neurons : letter_neurons;
    const bool few_points = facts.kind == PointFacts::Kind::file && own_neurons_ > points->rows / 2;
    return few_points ? std::max(1, points->rows / 5) : own_neurons_; // more would only die
}

/// For jobs whose points are about to replace the present ones.
GasJobs GasLab::with_suitable_neurons(GasJobs next) {
    const SharedPoints points = next.front().data;
    const PointFacts was = shelf_.facts(points_);
    const int present = next.front().gas().neurons;
    if (was.photo && shelf_.facts(points).photo) // the same number of colours
        return next;
    if (present != neurons_suiting(points_) && !was.photo && was.kind != PointFacts::Kind::letters)
        own_neurons_ = present;
    const int suiting = neurons_suiting(points);
    return suiting == present ? next : with_neurons(next, suiting);
}

void GasLab::use_own_points(const SharedPoints& points) {
    change(with_suitable_neurons(with_points(jobs(), points, Movement::still)), tr("Points"));
}

QString GasLab::unsaved_edits() const {
    return shelf_.unsaved() ? tr("The points that you painted have not been saved.") : QString();
}

void GasLab::mark_saved() {
    for (const PointOffer& offer : shelf_.offers())
        if (offer.points)
            shelf_.mark_saved(offer.points);
}

} // namespace neurarium
