#include "ui/labs/gas/gas_controls.h"

#include "core/data/shapes.h"
#include "ui/labs/gas/axis_controls.h"
#include "ui/labs/kept_view.h"
#include "ui/labs/setting_controls.h"
#include "ui/views/controls.h"
#include "ui/views/numbers.h"
#include "ui/views/parts.h"
#include "ui/views/settings_panel.h"
#include "ui/views/sliders.h"

#include <QCheckBox>
#include <QLineEdit>

#include <algorithm>

namespace neurarium {
namespace {

constexpr SliderRange neuron_range{1, 10'000, true, true};
constexpr SliderRange step_range{100, 100'000'000, true, true};
constexpr SliderRange epoch_range{1, 100'000, true, true};
constexpr SliderRange point_range{100, 1'000'000, true, true};

} // namespace

QStringList method_titles() {
    return {QObject::tr("Online gas"),  QObject::tr("Batch gas"),
            QObject::tr("Growing gas"), QObject::tr("Growing, with utility"),
            QObject::tr("K-means"),     QObject::tr("Self-organising map")};
}

GasControls::GasControls(SettingsPanel& panel, const PointShelf& shelf)
    : QObject(&panel), shelf_(shelf),
      listed_(new SettingControls(panel, {Method::online, Method::batch, Method::growing, Method::kmeans, Method::som},
                                  SettingControls::Reports::live)) {
    connect(listed_, &SettingControls::chosen, this,
            [this](const JobChange& change, const Setting&, const QString& title) {
                Job changed = jobs_[side()];
                change(changed);
                emit jobs_changed(with_change(jobs_, side(), [&](GasSettings& gas) { gas = changed.gas(); }), title);
            });
    add_main(panel);
    panel.begin_more();
    add_more(panel);
    for (const auto& [box, name] :
         {std::pair(edges_, "edges"), {cells_, "cells"}, {trails_, "trails"}, {owners_, "workers"}}) {
        connect(box, &QCheckBox::toggled, this, &GasControls::view_changed);
        keep_in_view(box, name);
    }
    keep_in_view(side_, "side", {"left", "right"});
}

void GasControls::add_main(SettingsPanel& panel) {
    method_ =
        panel.add(tr("Method"), new Choice(method_titles()), tr("Which neurons a point pulls, and when they move"));
    connect(method_, &QComboBox::activated, this,
            [this](int number) { emit jobs_changed(with_method(jobs_, 0, number), tr("Method")); });

    points_ =
        panel.add(tr("Points"), new Choice,
                  tr("A shape, or your own table, point cloud or picture. A file can also be dropped on the window."));
    points_->setMaxVisibleItems(30);
    connect(points_, &QComboBox::activated, this, [this](int row) {
        if (const int offer = row - 1; offer >= 0)
            return emit points_wanted(offer, shelf_.offers()[offer].movement, jobs_.front().seed);
        show_points();
        emit file_wanted();
    });
    text_ = panel.add(tr("Text"), new QLineEdit("Gas"), tr("Its ink becomes the points. Press Enter."));
    text_->setMaxLength(60);
    connect(text_, &QLineEdit::returnPressed, text_, &QWidget::clearFocus); // so that Space runs again
    connect(text_, &QLineEdit::editingFinished, this, [this] {
        const PointFacts facts = shelf_.facts(jobs_.front().data);
        if (facts.kind == PointFacts::Kind::text && text() != text_of(facts.source))
            want_points_again(jobs_.front().seed);
    });
    axes_ = new AxisControls(panel);
    connect(axes_, &AxisControls::changed, this, &GasControls::view_changed);

    neurons_ = panel.add({}, new NumberSlider(tr("Neurons"), neuron_range, 1),
                         tr("How many neurons share out the points. A growing gas stops at this many."));
    connect(neurons_, &NumberSlider::changed, this,
            [this](double count) { emit jobs_changed(with_neurons(jobs_, static_cast<int>(count)), tr("Neurons")); });
    side_ = panel.add(tr("Parameters of"), new Segmented({tr("Left"), tr("Right")}), tr("Each method has its own."));
    connect(side_, &Segmented::chosen, this, [this] {
        show_parameters();
        emit view_changed();
    });
    listed_->add(SettingControl::Place::main);

    auto* layers = new QWidget;
    QBoxLayout* row = make_row(0);
    layers->setLayout(row);
    edges_ = make_tick_box(tr("Edges"), tr("Each point joins its two nearest neurons. A map's edges are its grid."));
    cells_ =
        make_tick_box(tr("Cells"), tr("The part of the plane that is nearest to each neuron. Only for two columns."));
    trails_ = make_tick_box(tr("Trails"), tr("Where each neuron has just been"));
    edges_->setChecked(true);
    for (QCheckBox* box : {edges_, cells_, trails_})
        row->addWidget(box, box->sizeHint().width());
    panel.add(tr("Show"), layers);

    rival_ =
        panel.add(tr("Compare with"), new Choice(QStringList(tr("nothing")) + method_titles()),
                  tr("A second method beside the first, with the same start and the same points in the same order"));
    connect(rival_, &QComboBox::activated, this,
            [this](int index) { emit jobs_changed(with_method(jobs_, 1, index - 1), tr("Comparison")); });
    auto* reheat =
        panel.add({}, make_button(tr("Reheat")), tr("Runs the schedules again, with the neurons where they are"));
    connect(reheat, &QPushButton::clicked, this, &GasControls::reheat_wanted);
}

void GasControls::add_more(SettingsPanel& panel) {
    steps_ = panel.add({}, new NumberSlider(tr("Steps"), step_range, 1), tr("How long the run lasts"));
    connect(steps_, &NumberSlider::changed, this, [this](double steps) {
        emit jobs_changed(with_length(jobs_, static_cast<std::int64_t>(steps)), tr("Steps"));
    });
    seed_ = panel.add(tr("Seed"), new SeedBox, tr("The same seed gives the same points, start and samples."));
    connect(seed_, &SeedBox::chosen, this, &GasControls::want_points_again);
    corner_ = panel.add({}, make_tick_box(tr("Start in a corner")), tr("Instead of all over the points' bounding box"));
    connect(corner_, &QCheckBox::clicked, this,
            [this](bool on) { change_every(tr("Start"), [on](GasSettings& gas) { gas.in_corner = on; }); });
    owners_ = panel.add({}, make_tick_box(tr("Colour by worker")),
                        tr("Which thread, rank or GPU thread owns each neuron. Choose a device with several."));
    listed_->add(SettingControl::Place::more);

    movement_ =
        panel.add(tr("Motion"),
                  new Choice({tr("still"), tr("circling"), tr("spinning"), tr("jumping"), tr("following the mouse")}),
                  tr("Any points in the plane can move."));
    connect(movement_, &QComboBox::activated, this, [this](int kind) {
        emit jobs_changed(with_points(jobs_, jobs_.front().data, static_cast<Movement>(kind)), tr("Motion"));
    });
    laps_ =
        panel.add({}, new NumberSlider(tr("Laps"), {0.1, 100, true}, 1), tr("How often the points go round in a run"));
    connect(laps_, &NumberSlider::changed, this,
            [this](double laps) { change_every(tr("Laps"), [laps](GasSettings& gas) { gas.motion.laps = laps; }); });
    point_count_ = panel.add({}, new NumberSlider(tr("Point count"), point_range, usual_shape_points),
                             tr("How many points a shape or a text is made of"));
    connect(point_count_, &NumberSlider::settled, this, [this] { want_points_again(jobs_.front().seed); });
    brush_ =
        panel.add({}, new NumberSlider(tr("Brush size"), {0.5, 10, true}, 2), tr("Of the spray can and the eraser"));
    connect(brush_, &NumberSlider::changed, this, &GasControls::view_changed);
}

void GasControls::change_every(const QString& setting, const std::function<void(GasSettings&)>& change) {
    GasJobs jobs = jobs_;
    for (Job& job : jobs)
        change(gas_of(job));
    emit jobs_changed(jobs, setting);
}

void GasControls::want_points_again(std::uint64_t seed) {
    emit points_wanted(-1, jobs_.front().gas().motion.kind, seed);
}

void GasControls::show_jobs(const GasJobs& jobs) {
    const Job& job = jobs.front();
    const bool same = jobs == jobs_;
    if (jobs_.empty() || job.data->features != jobs_.front().data->features ||
        job.data->feature_names != jobs_.front().data->feature_names)
        axes_->show_data(*job.data);
    if (const PointFacts facts = shelf_.facts(job.data);
        !same && job.data != (jobs_.empty() ? nullptr : jobs_.front().data)) {
        if (facts.kind == PointFacts::Kind::text)
            text_->setText(text_of(facts.source));
        if (facts.kind == PointFacts::Kind::shape)
            point_count_->set_value(job.data->rows);
    }
    jobs_ = jobs;
    if (same)
        return;

    const GasSettings& gas = job.gas();
    method_->setCurrentIndex(method_number(gas));
    rival_->setCurrentIndex(jobs.size() > 1 ? 1 + method_number(jobs.back().gas()) : 0);
    neurons_->set_value(gas.neurons);
    steps_->set_title(counts_epochs(jobs) ? tr("Epochs") : tr("Steps"));
    steps_->set_range(counts_epochs(jobs) ? epoch_range : step_range);
    steps_->set_value(static_cast<double>(gas.steps));
    seed_->set_seed(job.seed);
    corner_->setChecked(gas.in_corner);
    SettingsPanel::set_shown(side_, jobs.size() > 1);
    show_points();
    show_parameters();
}

void GasControls::show_afresh(const GasJobs& jobs) {
    jobs_.clear();
    point_count_->set_value(usual_shape_points);
    show_jobs(jobs);
}

void GasControls::show_points() {
    const Job& job = jobs_.front();
    const Motion& motion = job.gas().motion;
    QStringList titles{tr("Open a file…")}; // first, since the list is longer than a small screen
    for (const PointOffer& each : shelf_.offers())
        titles << each.title;
    const int offer = shelf_.offer_of(job.data, motion.kind);
    points_->clear();
    points_->addItems(titles);
    points_->setCurrentIndex(offer < 0 ? -1 : offer + 1);

    const PointFacts::Kind kind = shelf_.facts(job.data).kind;
    const bool plane = job.data->features == 2;
    movement_->setCurrentIndex(static_cast<int>(motion.kind));
    laps_->set_value(motion.laps);
    cells_->setEnabled(plane);
    SettingsPanel::set_shown(text_, kind == PointFacts::Kind::text);
    SettingsPanel::set_shown(point_count_, kind == PointFacts::Kind::shape || kind == PointFacts::Kind::text);
    SettingsPanel::set_shown(movement_, plane);
    SettingsPanel::set_shown(brush_, plane);
    SettingsPanel::set_shown(laps_, motion.kind != Movement::still && motion.kind != Movement::following);
}

void GasControls::show_parameters() {
    listed_->show_jobs({&jobs_[side()], 1});
}

int GasControls::side() const {
    return jobs_.size() > 1 ? side_->index() : 0;
}

AxisChoice GasControls::axes(const Dataset& data) const {
    return axes_->choice(data);
}

GasLayers GasControls::layers() const {
    return {edges_->isChecked(), cells_->isChecked(), trails_->isChecked(), owners_->isChecked()};
}

double GasControls::brush() const {
    return brush_->value();
}

int GasControls::point_count() const {
    return static_cast<int>(point_count_->value());
}

QString GasControls::text() const {
    return text_->text();
}

} // namespace neurarium
