#include "ui/labs/boundary/boundary_lab.h"

#include "core/plane/presets.h"
#include "ui/labs/boundary/boundary_cards.h"
#include "ui/labs/boundary/boundary_controls.h"
#include "ui/labs/boundary/net_diagram.h"
#include "ui/labs/boundary/plane_view.h"
#include "ui/labs/boundary/surface_view.h"
#include "ui/labs/boundary/weight_sliders.h"
#include "ui/labs/step_text.h"
#include "ui/views/numbers.h"
#include "ui/views/parts.h"

#include <algorithm>

namespace neurarium {
namespace {

QString score_text(const PlaneScore& score, bool amounts) {
    if (amounts)
        return QObject::tr("misses by %1").arg(number_text(std::sqrt(score.squared_miss / score.points), 2));
    return QObject::tr("%1 of %2 correct").arg(count_text(score.correct), count_text(score.points));
}

QStringList status_parts(const PlaneFindings& findings) {
    const PlaneScene& scene = findings.scene;
    const Snapshot& shown = *scene.snapshot;
    if (!scene.plane) {
        const auto latest = std::span(findings.samples).last(std::min<std::size_t>(findings.samples.size(), 250));
        QStringList parts{QObject::tr("Sample %1 of %2").arg(count_text(shown.step), count_text(hum_samples))};
        if (!latest.empty())
            parts << QObject::tr("Hum left %1").arg(number_text(hum_left(latest), 2));
        return parts;
    }
    std::int64_t epoch = 0;
    QStringList parts;
    for (std::size_t track = 0; track < shown.tracks.size(); ++track) {
        const PlaneVerdicts& verdicts = findings.verdicts[track];
        epoch = std::max(epoch, epochs_done(shown.tracks[track].state));
        const QString score = score_text(verdicts.training, scene.plane->has_amounts());
        parts << (shown.tracks.size() > 1    ? method_text(shown.tracks[track].job) + ": " + score
                  : verdicts.test.points > 0 ? QObject::tr("Training: %1").arg(score)
                                             : score);
        if (verdicts.test.points > 0)
            parts << QObject::tr("Test: %1").arg(score_text(verdicts.test, scene.plane->has_amounts()));
    }
    return QStringList{QObject::tr("Epoch %1 · step %2").arg(count_text(epoch), count_text(shown.step))} + parts;
}

} // namespace

BoundaryLab::BoundaryLab(DeviceHub& devices)
    : NetLab(devices), trails_(std::make_shared<std::vector<WeightTrail>>()), cards_(new BoundaryCards(step_card())),
      controls_(new BoundaryControls(*settings(), training(), cards_->curves())) {
    QBoxLayout* page = make_row(0);
    page->addWidget(cards_);
    set_cards(page);
    add_exports();
    connect_views();
    connect_points();
    begin({mode_, shelf_, usual_jobs(mode_, shelf_.current())});
    on_look(this, [this] { show_scene(); });
}

void BoundaryLab::connect_views() {
    const auto look_at = [this](auto PlaneScene::*part) {
        return [this, part](const std::remove_reference_t<decltype(scene_.*part)>& choice) {
            scene_.*part = choice;
            show_scene();
        };
    };
    connect(controls_, &BoundaryControls::track_chosen, this, look_at(&PlaneScene::track));
    connect(controls_, &BoundaryControls::crisp_chosen, this, look_at(&PlaneScene::crisp));
    connect(cards_, &BoundaryCards::pair_chosen, this, look_at(&PlaneScene::pair));
    for (NetDiagram* diagram : cards_->diagrams()) {
        connect(diagram, &NetDiagram::hovered, this, look_at(&PlaneScene::hovered));
        connect(diagram, &NetDiagram::reshaped, this, &BoundaryLab::reshape);
        connect(diagram, &NetDiagram::chosen, this, [this](NeuronPlace place, int input) {
            scene_.chosen = place;
            neuron_picked_ = true;
            show_scene();
            controls_->weights().pick_input(std::max(input, 0));
        });
    }

    connect(&training(), &TrainingControls::layers_typed, this,
            [this](const std::vector<int>& typed) { reshape([&](std::vector<int>& hidden) { hidden = typed; }); });

    const PlaneView* plane = &cards_->plane();
    connect(plane, &PlaneView::window_changed, this, &BoundaryLab::show_scene);
    connect(plane, &PlaneView::points_changed, this, &BoundaryLab::change_points);
    connect(plane, &PlaneView::finished, this, &BoundaryLab::finish_gesture);
    connect(plane, &PlaneView::line_moved, this, [this](const DecisionLine& line) {
        set_numbers(scene_.track, {{0, line.w1}, {1, line.w2}, {-1, line.bias}});
    });
    connect(&cards_->surface(), &SurfaceView::placed, this, [this](int track, PlaneSpot spot) {
        set_numbers(track, {{scene_.pair[0], spot.x}, {scene_.pair[1], spot.y}});
    });
    connect(&controls_->weights(), &WeightSliders::moved, this, [this](int input, float value) {
        set_numbers(scene_.track, {{input, value}});
    });
    const auto finish = [this] { finish_gesture(tr("set weights")); };
    connect(&cards_->surface(), &SurfaceView::finished, this, finish);
    connect(&controls_->weights(), &WeightSliders::finished, this, finish);
}

void BoundaryLab::show_snapshot(const Snapshot& snapshot) {
    const bool settled = run().settled(snapshot);
    const auto known = planes_.find(snapshot.job().data);
    scene_.snapshot = this->snapshot();
    scene_.plane = known != planes_.end() ? known->second : nullptr;
    // A change of settings in the past has dropped the history after it, but the points edited then must stay.
    if (settled && scene_.plane && snapshot.step == snapshot.last_step && scene_.plane != shelf_.current().plane &&
        !snapshot.trouble && edit(jobs_for_restart()))
        return;
    if (settled && scene_.plane && scene_.plane != plane_)
        cards_->plane().show_plane(plane_ = scene_.plane);
    show_scene();
    if (!settled)
        return;
    const bool stuck = snapshot.finished && scene_.mode() == BoundaryMode::neuron && !scene_.plane->has_amounts() &&
                       std::ranges::all_of(snapshot.tracks, [&](const Track& track) {
                           return plane_verdicts(*scene_.plane, track).training.correct < track.job.data->rows;
                       });
    tell_ending(!scene_.plane ? tr("That is the end of the recording.")
                : stuck       ? tr("One neuron's border is straight in its inputs. Try other Inputs, or Layers.")
                              : tr("Add or move a point, and it goes on learning."));
}

void BoundaryLab::show_scene() {
    if (!scene_.snapshot || snapshot_is_stale())
        return;
    if (!neuron_picked_)
        scene_.chosen = {static_cast<int>(layers_of(scene_.snapshot->state()).size()) - 1, 0};
    scene_.fit_choices();
    scene_.window = cards_->plane().board().window;
    if (!held_) // the hand is ahead of the run
        controls_->show_scene(scene_, jobs(), neuron_picked_);
    finder_.follow(
        [scene = scene_, trails = trails_, colours = theme()](const std::stop_token&) {
            return std::make_shared<const PlaneFindings>(plane_findings(scene, *trails, colours));
        },
        [this](const SharedFindings& findings) { show_findings(findings); });
}

void BoundaryLab::show_findings(const SharedFindings& findings) {
    const PlaneScene& scene = findings->scene;
    cards_->show_findings(findings);
    set_status(status_parts(*findings));
    show_training(*scene.snapshot, {jobs(), findings->rate, findings->stable_rate, mode_ == BoundaryMode::filter});
    const std::optional<MlpStep>& step = findings->mlp_step;
    show_step(scene.mode() != BoundaryMode::layers
                  ? step_arithmetic(scene.shown(), findings->linear_step, scene.chosen.neuron)
              : step ? step_arithmetic(scene.shown(), *step, scene.chosen)
                     : TableText{.paragraph = tr("Pause or Step to see the forward pass, the errors flowing back, and "
                                                 "the numbers of any neuron that you click.")},
              step_caption(*scene.snapshot, scene.track, scene.name_of(scene.chosen)));
}

void BoundaryLab::reshape(const std::function<void(std::vector<int>&)>& change) {
    if (mode_ != BoundaryMode::layers)
        return;
    const MlpSettings before = jobs().front().mlp();
    std::vector<int> after = before.hidden;
    change(after);
    const auto make = [this, after] { return edit(changed_jobs([&](Job& job) { reshape_plane_net(job, after); })); };
    // Neurons that were removed come back with their weights, unless the net has learnt on without them.
    const auto take_back = [this, before, moment = snapshot()] {
        edit(changed_jobs([&](Job& job) {
            reshape_plane_net(job, before.hidden);
            mlp_of(job).start = before.start;
        }));
        run().edit_tracks([moment](std::vector<Track>& tracks) {
            if (tracks.front().job == moment->job() && tracks.front().state.step == moment->state().step)
                tracks.front().state = moment->state();
        });
    };
    if (after != before.hidden && std::ssize(after) <= most_plane_layers && make())
        remember(tr("change the layers"), take_back, make);
}

void BoundaryLab::set_numbers(int track, std::initializer_list<std::pair<int, double>> numbers) {
    if (snapshot_is_stale() || scene_.mode() != mode_ || track >= std::ssize(scene_.snapshot->tracks))
        return;
    const Layer& layer = layers_of(scene_.snapshot->tracks[track].state)[scene_.chosen.layer];
    std::vector<float> present(layer.row(scene_.chosen.neuron).begin(), layer.row(scene_.chosen.neuron).end());
    present.push_back(layer.bias[scene_.chosen.neuron]);
    if (!held_)
        held_ = {track, scene_.chosen, present, present};
    for (const auto& [input, value] : numbers)
        if (input + 1 < std::ssize(held_->now))
            (input < 0 ? held_->now.back() : held_->now[input]) = static_cast<float>(rounded(value, 5));
    put_neuron(*held_, held_->now);
}

void BoundaryLab::put_neuron(const HeldNeuron& neuron, const std::vector<float>& numbers) {
    change_neuron(neuron.track, neuron.place, [numbers](std::span<float> weights, float& bias) {
        if (weights.size() + 1 != numbers.size())
            return;
        std::copy_n(numbers.begin(), weights.size(), weights.begin());
        bias = numbers.back();
    });
}

void BoundaryLab::finish_gesture(const QString& what) {
    if (const std::optional<HeldNeuron> neuron = std::exchange(held_, {}))
        remember(
            what, [this, held = *neuron] { put_neuron(held, held.before); },
            [this, held = *neuron] { put_neuron(held, held.now); });
    if (const std::optional<PlaneShelf> before = std::exchange(before_gesture_, {}))
        remember(
            what, [this, shelf = *before] { go_on(shelf); }, [this, shelf = shelf_] { go_on(shelf); });
}

} // namespace neurarium
