#include "ui/labs/characters/characters_lab.h"

#include "core/examples/worked_examples.h"
#include "core/learning/linear/thinking.h"
#include "ui/labs/characters/character_controls.h"
#include "ui/labs/characters/curves_card.h"
#include "ui/labs/characters/draw_grid.h"
#include "ui/labs/characters/draw_panel.h"
#include "ui/labs/characters/net_card.h"
#include "ui/labs/characters/set_view.h"
#include "ui/labs/characters/truth_table.h"
#include "ui/labs/kept_view.h"
#include "ui/views/banner.h"
#include "ui/views/numbers.h"
#include "ui/views/parts.h"

#include <algorithm>

namespace neurarium {

namespace {

constexpr const char* weight_topic = "weight";

} // namespace

CharactersLab::CharactersLab(DeviceHub& devices)
    : NetLab(devices), draw_(new DrawPanel), set_view_(new SetView([this] { return draw_->input(set_->blank); })),
      net_(new NetCard(set_view_)), curves_(new CurvesCard), truth_(new TextTable),
      controls_(new CharacterControls(*settings(), training(), *curves_)) {
    lay_out_cards();
    connect_views();
    connect_controls();
    connect_sets();
    begin_set(shelf_);
}

void CharactersLab::lay_out_cards() {
    draw_card_ = new Card(tr("Draw"), {}, draw_);
    step_card()->add_tab(tr("Truth table"), tr("the drawing's line is marked"), truth_);
    keep_in_view(step_card(), "step", {"next-step", "truth-table"});
    keep_in_view(net_, "net", {"weights", "network", "neuron", "confusion", "set"});
    // The cards share the room by these proportions alone, whatever their contents would like.
    for (Card* card : std::initializer_list<Card*>{draw_card_, net_, curves_, step_card()})
        card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    QBoxLayout* below = make_row(card_gap);
    below->addWidget(curves_, 12);
    below->addWidget(step_card(), 13);
    QBoxLayout* right = make_column(card_gap);
    right->addWidget(net_, 62);
    right->addLayout(below, 38);
    QBoxLayout* cards = make_row(card_gap);
    cards->addWidget(draw_card_, 26);
    cards->addLayout(right, 74);
    on_look(this, [this] {
        draw_card_->setMinimumWidth(em(15.6));
        step_card()->setMinimumHeight(em(16.3)); // a banner takes its room from the pictures, which scale better
    });
    set_cards(cards);
}

void CharactersLab::connect_views() {
    connect(draw_, &DrawPanel::input_changed, this, [this] {
        if (snapshot_is_stale()) // an experiment brings its own choice of neuron
            return;
        if (!scene_.snapshot || !scene_.untrained()) // whose strongest neuron is mere chance
            scene_.neuron = -1;
        scene_.first_is_chosen = false;
        show_scene();
    });
    connect(&draw_->grid(), &DrawGrid::edited, this, [this](const Pixels& before) {
        remember(
            tr("draw"), [this, before] { draw_->grid().set_pixels(before); },
            [this, after = draw_->grid().pixels()] { draw_->grid().set_pixels(after); });
    });
    connect(draw_, &DrawPanel::neuron_chosen, this, &CharactersLab::choose_neuron);
    connect(net_, &NetCard::neuron_chosen, this, [this](int neuron) { choose_neuron(scene_.track, neuron); });
    connect(net_, &NetCard::first_chosen, this, [this](int neuron) {
        if (scene_.layers().size() == 1)
            return choose_neuron(scene_.track, neuron);
        scene_.first_neuron = neuron;
        scene_.first_is_chosen = true;
        show_scene();
    });
    connect(net_, &NetCard::weight_typed, this, &CharactersLab::type_weight);
    connect(net_, &NetCard::weight_refused, this,
            [this](const QString& why) { banner()->warn({why.toStdString()}, {}, weight_topic); });
}

void CharactersLab::connect_controls() {
    connect(&training(), &TrainingControls::layers_typed, this, [this](const std::vector<int>& hidden) {
        if (is_mlp(jobs().front()))
            edit(changed_jobs([&](Job& job) { reshape_net(job, hidden); }));
    });
    connect(controls_, &CharacterControls::rule_chosen, this, &CharactersLab::choose_rule);
    connect(controls_, &CharacterControls::track_chosen, this, [this](int track) {
        scene_.track = track;
        if (!snapshot_is_stale())
            choose_neuron(track, scene_.neuron);
    });
}

// The two single-layer rules share their settings. A multi-layer net has its own, and its own pace.
void CharactersLab::choose_rule(RuleChoice choice) {
    Job job = jobs_for_restart().front();
    const bool other_kind = is_mlp(job) != (choice == RuleChoice::mlp);
    if (other_kind)
        use_usual_settings(job, choice == RuleChoice::mlp ? std::nullopt : std::optional(Method::adaline));
    std::vector<Job> fresh(choice == RuleChoice::both ? 2 : 1, job);
    for (Job& each : fresh)
        if (!is_mlp(each))
            linear_of(each).method =
                choice == RuleChoice::perceptron || &each != &fresh.front() ? Method::perceptron : Method::adaline;
    if (restart(fresh) && other_kind)
        pick_pace();
}

void CharactersLab::show_snapshot(const Snapshot& snapshot) {
    if (snapshot.job().data != facts_->data) {
        if (!run().settled(snapshot))
            return; // the set that was asked for is on its way
        facts_ = snapshot.job().data == set_->data ? set_ : std::make_shared<const SetFacts>(snapshot.job().data);
    }
    // A change in the past drops the history after it, but not the edits that were made to the set there.
    if (facts_ != set_ && snapshot.step == snapshot.last_step && run().settled(snapshot) && !snapshot.trouble &&
        edit(jobs_for_restart()))
        return;
    scene_.snapshot = this->snapshot();
    scene_.set = facts_;
    show_scene();
    curves_->show_snapshot(scene_.snapshot);
    if (run().settled(snapshot))
        tell_ending();
}

void CharactersLab::choose_neuron(int track, int neuron) {
    scene_.track = track;
    scene_.neuron = neuron;
    scene_.first_is_chosen = false;
    show_scene();
}

void CharactersLab::show_scene() {
    if (!scene_.snapshot || scene_.set != facts_ || snapshot_is_stale())
        return;
    scene_.track = std::min(scene_.track, scene_.tracks() - 1);
    scene_.input = draw_->input(facts_->blank);
    const Dataset drawing{.rows = 1, .features = static_cast<int>(scene_.input.size()), .values = scene_.input};
    scene_.sums.clear();
    for (const auto& [job, state] : scene_.snapshot->tracks)
        scene_.sums.push_back(net_outputs(job, state, drawing));
    scene_.responses = net_responses(scene_.job(), scene_.state(), drawing);
    scene_.firing = static_cast<float>(firing_level(scene_.job()));
    // A new drawing turns to the neuron that answers it most strongly.
    if (scene_.neuron < 0 || scene_.neuron >= scene_.layers().back().neurons)
        scene_.neuron = verdict_of(scene_.sums[scene_.track]).best;
    scene_.first_is_chosen =
        scene_.first_is_chosen && scene_.layers().size() > 1 && scene_.first_neuron < scene_.layer().neurons;
    if (!scene_.first_is_chosen && (scene_.snapshot->activity != Activity::running || scene_.layers().size() == 1 ||
                                    scene_.first_neuron >= scene_.layer().neurons))
        scene_.first_neuron = keenest_neuron(scene_.layers(), scene_.responses.front(), scene_.neuron);
    draw_->show_scene(scene_);
    net_->show_scene(scene_);
    finder_.follow([scene = scene_](const std::stop_token&) { return findings_of(scene); },
                   [this](Findings findings) { show_findings(std::move(findings)); });
}

void CharactersLab::show_findings(Findings findings) {
    const Scene& scene = findings.scene;
    const Snapshot& shown = *scene.snapshot;
    show_step(findings.step,
              step_caption(shown, scene.track,
                           scene.first_is_chosen ? scene.first_name(scene.first_neuron) : scene.neuron_name()));
    truth_->show_text(truth_table(findings));
    controls_->show_jobs(jobs(), scene.track);
    show_training(shown, {jobs(), findings.rate, findings.stable_rate});

    std::int64_t epoch = 0;
    QStringList scores;
    for (int track = 0; track < scene.tracks(); ++track) {
        epoch = std::max(epoch, epochs_done(shown.tracks[track].state));
        const QString score =
            tr("%1 of %2 correct")
                .arg(count_text(findings.reports[track].confusion.correct()), count_text(scene.set->data->rows));
        scores << (scene.tracks() > 1 ? scene.rule_name(track) + ": " + score : score);
    }
    if (scene.set != set_ && facts_ != set_)
        scores << tr("before your last edit of the set");
    set_status(QStringList{tr("Epoch %1 · step %2").arg(count_text(epoch), count_text(shown.step))} + scores);
    net_->show_findings(std::make_shared<const Findings>(std::move(findings)));
}

void CharactersLab::type_weight(int input, float value) {
    const int neuron = scene_.first_neuron;
    const auto set_weight = [this, input, neuron, track = scene_.track](float weight) {
        change_neuron(track, {0, neuron}, [=](std::span<float> weights, float& bias) {
            if (input < std::ssize(weights))
                (input < 0 ? bias : weights[input]) = weight;
        });
    };
    const float before = input < 0 ? scene_.layer().bias[neuron] : scene_.layer().row(neuron)[input];
    scene_.first_is_chosen = true;
    banner()->withdraw(weight_topic);
    set_weight(value);
    remember(
        tr("type a weight"), [=] { set_weight(before); }, [=] { set_weight(value); });
}

} // namespace neurarium
