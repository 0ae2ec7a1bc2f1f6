#include "ui/labs/gas/gas_lab.h"

#include "core/data/shapes.h"
#include "core/files/saving.h"
#include "core/learning/gas/edits.h"
#include "core/models/neurons_file.h"
#include "ui/labs/gas/gas_charts.h"
#include "ui/labs/gas/gas_controls.h"
#include "ui/labs/gas/gas_tools.h"
#include "ui/labs/gas/neuron_pictures.h"
#include "ui/views/card.h"
#include "ui/views/numbers.h"
#include "ui/views/parts.h"

#include <QBuffer>
#include <QUndoStack>

#include <algorithm>
#include <cmath>

namespace neurarium {
namespace {

// Finding dead neurons takes every point against every neuron. Past this many pairs it waits for a pause, so that it
// takes no core from the run.
constexpr double most_live_pairs = 2e7;
constexpr int fit_milliseconds = 100;
constexpr int photo_milliseconds = 30;
constexpr int chart_milliseconds = 100;

GasFit fit_of(const Track& track, const std::stop_token& stop) {
    const Pose pose = pose_at(track.job.gas(), track.state.gas(), track.state.step);
    return gas_fit(*track.job.data, posed(track.state.gas(), pose.inverse()), stop);
}

QString dead_text(std::size_t dead) {
    return dead == 1 ? GasLab::tr("1 dead neuron")
                     : GasLab::tr("%1 dead neurons").arg(count_text(static_cast<int>(dead)));
}

} // namespace

GasLab::GasLab(DeviceHub& devices)
    : RunLab(devices), tools_(new GasTools), charts_(new GasCharts), cards_(make_row(card_gap)),
      controls_(new GasControls(*settings(), shelf_)) {
    auto* stage = make_row(card_gap);
    for (int side = 0; side < 2; ++side) {
        auto& [view, card, picture, picture_card] = sides_[side];
        view = new GasView;
        view->setAccessibleName(side == 0 ? tr("Neurons and points") : tr("Neurons and points of the second method"));
        card = new Card(tr("Neurons"), {}, view);
        picture = new GasPictureView;
        picture_card = new Card(tr("Picture"), {}, picture);
        for (Card* each : {picture_card, card}) {
            each->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
            stage->addWidget(each, 1);
            if (each != sides_[0].card)
                each->hide();
        }
        connect_hands(side);
    }
    sides_[0].card->add_corner(tools_);
    auto* level = new QWidget; // so that both views are of one size
    on_look(level, [level] { level->setFixedSize(em(GasTools::length), em(GasTools::side)); });
    sides_[1].card->add_corner(level);
    cards_->addLayout(stage, 11);
    cards_->addWidget(charts_, 5);
    set_cards(cards_);
    undo_stack()->setUndoLimit(30); // each change may hold a cloud of points
    add_exports();

    const auto reheat_all = [this] {
        ++gesture_;
        edit_by_hand(tr("Reheat"), -1, reheat, [](Job&, State& state, const Track& old) {
            if (state.step > old.state.step) // the heat has moved every neuron
                state.net = old.state.net;
        });
        if (snapshot() && snapshot()->finished)
            run().start();
    };
    add_command(tr("Re&heat"), Qt::Key_H, reheat_all);
    connect(controls_, &GasControls::reheat_wanted, this, reheat_all);
    connect(controls_, &GasControls::jobs_changed, this, &GasLab::change);
    connect(controls_, &GasControls::points_wanted, this, [this](int index, Movement movement, std::uint64_t seed) {
        const auto choose = [&] { choose_points(index, movement, seed); };
        index < 0 ? choose() : just_look(choose);
    });
    connect(controls_, &GasControls::file_wanted, this, &Lab::ask_for_file);
    const auto show_again = [this] {
        if (snapshot() && !snapshot_is_stale())
            show_snapshot(*snapshot());
    };
    connect(controls_, &GasControls::view_changed, this, show_again);
    connect(tools_, &GasTools::chosen, this, show_again);
    on_look(this, show_again); // bitmaps are in the theme's colours

    take({{.data = shelf_.make(shelf_.offers().front(), usual_shape_points, {}, 1),
           .settings = GasSettings::standard(Method::online, opening_neurons)}},
         true);
}

const Track& GasLab::chosen_track() const {
    return controls_->side() == 0 ? snapshot()->tracks.front() : snapshot()->tracks.back();
}

void GasLab::add_exports() {
    add_export(tr("Neurons as a table…"), "neurons.csv", [this](const std::string& path) {
        save_neurons(chosen_track().state.gas(), *chosen_track().job.data, path);
    });
    add_export(tr("Edges as a table…"), "edges.csv",
               [this](const std::string& path) { save_edges(chosen_track().state.gas(), path); });
    points_export_ = add_export(tr("Points as a table…"), "points.csv", [this](const std::string& path) {
        save_points(*points_, path);
        shelf_.mark_saved(points_);
    });
    photo_export_ = add_export(tr("Photo in the neurons' colours…"), "colours.png", [this](const std::string& path) {
        const Track track = chosen_track();
        const GridSize size = shelf_.facts(track.job.data).photo.value_or(GridSize());
        QBuffer png;
        if (!reduced_picture(track.state.gas(), fit_of(track, {}).nearest, size).save(&png, "PNG"))
            throw Error("There is no photo to save.");
        save_file(path, png.data().toStdString());
    });
    add_curves_export();
}

/// Whether steps go by too fast to be followed one by one.
bool GasLab::racing(const Snapshot& snapshot) const {
    return snapshot.activity == Activity::running && pace() > 10;
}

void GasLab::show_snapshot(const Snapshot& snapshot) {
    controls_->show_jobs(jobs());
    arrange_cards(snapshot);
    judge_fit(snapshot);
    show_neurons();
    if (!racing(snapshot) || next_charts_.hasExpired()) { // they cost as much as all the rest, and change slowly
        next_charts_.setRemainingTime(chart_milliseconds);
        charts_->show_moment(snapshot, controls_->side());
    }
}

void GasLab::arrange_cards(const Snapshot& snapshot) {
    const SharedPoints& points = snapshot.job().data;
    const bool photo = shelf_.facts(points).photo.has_value();
    const bool pictured = photo || points->grid;
    const bool two = snapshot.tracks.size() > 1;
    for (std::size_t side = 0; side < sides_.size(); ++side) {
        const bool used = side < snapshot.tracks.size();
        sides_[side].picture_card->setVisible(used && pictured);
        sides_[side].card->setVisible(used && !(pictured && two));
    }
    cards_->setDirection(two || pictured ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    cards_->setStretch(1, two || pictured ? 6 : 5);
    charts_->set_wide(two || pictured);
    tools_->allow_brushes(points->features == 2);
    photo_export_->setVisible(photo);
}

void GasLab::judge_fit(const Snapshot& snapshot) {
    const Job& job = snapshot.job();
    const PointFacts facts = shelf_.facts(job.data);
    const bool paused = snapshot.activity == Activity::paused;
    const bool live = facts.photo || 1.0 * job.data->rows * job.data->features * job.gas().neurons <= most_live_pairs;
    if (judged_ && judged_->tracks == snapshot.tracks)
        return fitter_.cancel();
    const auto method = [](const Track& track) { return track.job.gas().method; };
    if (!live || (judged_ && (shelf_.facts(judged_->job().data).framing != facts.framing ||
                              !std::ranges::equal(judged_->tracks, snapshot.tracks, {}, method, method)))) {
        fitter_.cancel();
        judgements_.clear();
        judged_.reset();
    }
    if (!paused && (!live || !next_fit_.hasExpired()))
        return;
    next_fit_.setRemainingTime(facts.photo ? photo_milliseconds : fit_milliseconds);
    const std::shared_ptr<const Snapshot> moment = this->snapshot();
    fitter_.follow(
        [moment, photo = facts.photo,
         original = judgements_.empty() ? QImage() : judgements_.front().photo.original](const std::stop_token& stop) {
            std::vector<Judgement> judgements;
            for (const Track& track : moment->tracks) {
                auto& [fit, picture] = judgements.emplace_back(Judgement{fit_of(track, stop)});
                if (photo)
                    picture = {reduced_picture(track.state.gas(), fit.nearest, *photo),
                               palette_strip(track.state.gas()),
                               original.isNull() ? photo_picture(*track.job.data, *photo) : original};
                fit.nearest = std::vector<int>();
            }
            return judgements;
        },
        [this, moment, framing = facts.framing](std::vector<Judgement> judgements) {
            const std::shared_ptr<const Snapshot> now = this->snapshot();
            if (shelf_.facts(now->job().data).framing != framing || now->tracks.size() != judgements.size())
                return;
            judgements_ = std::move(judgements);
            judged_ = moment;
            if (!racing(*now)) // else the next frame is about to show them
                show_neurons();
        });
}

/// Says whether the lens for these points is ready.
bool GasLab::focus_lens(const SharedPoints& points) {
    const AxisChoice axes = controls_->axes(*points);
    const auto use = [this](std::shared_ptr<const Lens> lens) {
        lens_ = std::move(lens);
        if (const Dataset& data = *lens_->data(); data.grid) {
            const std::vector<ColumnRange> box = bounding_box(data);
            pixel_range_ = {std::ranges::min(box, {}, &ColumnRange::low).low,
                            std::ranges::max(box, {}, &ColumnRange::high).high};
        }
    };
    const bool ready = lens_ && lens_->data() == points && lens_->choice() == axes;
    if (ready || !axes.principal) {
        lens_maker_.cancel();
        if (!ready)
            use(std::make_shared<Lens>(points, axes));
        return true;
    }
    if (std::exchange(lens_on_its_way_, {points.get(), axes}) != lens_on_its_way_ || !lens_maker_.busy())
        lens_maker_.start([points, axes](const std::stop_token&) { return std::make_shared<const Lens>(points, axes); },
                          [this, use](const std::shared_ptr<const Lens>& lens) {
                              use(lens);
                              show_neurons();
                          });
    return false;
}

void GasLab::show_neurons() {
    const std::shared_ptr<const Snapshot> now = snapshot();
    const bool focused = focus_lens(now->job().data);
    for (int side = 0; side < std::ssize(now->tracks); ++side) {
        sides_[side].card->set_empty(focused ? QString() : tr("Finding the principal components…"));
        if (focused)
            show_side(now, side);
    }
    if (focused && viewpoint_to_show_ && !snapshot_is_stale()) {
        for (std::size_t side = 0; side < now->tracks.size(); ++side)
            sides_[side].view->set_viewpoint(*viewpoint_to_show_);
        viewpoint_to_show_.reset();
    }
    show_status(*now);
}

void GasLab::show_side(const std::shared_ptr<const Snapshot>& now, int side) {
    const auto& [job, state] = now->tracks[side];
    const auto& [view, card, picture, picture_card] = sides_[side];
    const GasSettings& settings = job.gas();
    const GasState& gas = state.gas();
    const PointFacts facts = shelf_.facts(job.data);
    const Judgement* judged = side < std::ssize(judgements_) ? &judgements_[side] : nullptr;
    const bool two = now->tracks.size() > 1;
    const bool batch = settings.method == Method::batch;

    GasScene scene{.lens = lens_,
                   .gas = std::shared_ptr<const GasState>(now, &gas),
                   .step = now->step,
                   .racing = racing(*now),
                   .framing = 2 * facts.framing + (two ? 1 : 0),
                   .motion = settings.motion,
                   .pose = pose_at(settings, gas, state.step),
                   .layers = controls_->layers(),
                   .as_colours = facts.photo.has_value(),
                   .every_pull = now->last_step > 0};
    scene.layers.cells = scene.layers.cells && gas.dimensions == 2;
    if (judged != nullptr)
        std::ranges::copy_if(judged->fit.dead, std::back_inserter(scene.dead),
                             [&](int dead) { return dead < gas.neurons(); });
    if (scene.layers.owners && !batch)
        scene.owners = neuron_owners(now->traits, settings.neurons);
    if (job.data->grid)
        scene.bitmaps = neuron_bitmaps(gas, *job.data->grid, pixel_range_.low, pixel_range_.high);
    if (!batch && state.stopped == Stop::not_yet && !scene.racing)
        scene.forecast = gas_forecast(job, state);

    const QString method = method_titles()[method_number(settings)];
    QStringList caption;
    if (!two)
        caption << (settings.motion.kind == Movement::following ? tr("the points follow the mouse")
                                                                : tools_->hint(lens_->choice().in_space()));
    const QString error = judged != nullptr ? tr("error %1").arg(number_text(judged->fit.quantization_error, 4)) : "";
    if (two && judged != nullptr) // in a caption it would wrap on one side only, and set the views at different scales
        scene.score = dead_text(scene.dead.size()) + " · " + error;
    if (!two && scene.forecast)
        caption << tr("× is the next point");
    if (!two && !scene.dead.empty())
        caption << tr("rings are dead");
    if (scene.layers.owners)
        caption << (batch ? tr("workers share out the points, not the neurons")
                    : std::ranges::max(scene.owners) == scene.owners.front() ? tr("one worker owns them all")
                                                                             : tr("colours are workers"));
    card->set_title(two ? method : tr("Neurons"));
    card->set_caption(caption.join(" · "));

    if (facts.photo) {
        picture_card->set_title(two ? method : tr("Photo"));
        picture_card->set_caption(
            two ? error : tr("in %1 colours · the mouse uncovers the original").arg(count_text(gas.neurons())));
        picture_card->set_empty({});
        picture->show_picture(judged != nullptr ? judged->photo : GasPicture());
    } else if (const auto& grid = job.data->grid) {
        const int square = static_cast<int>(std::ceil(std::sqrt(1.0 * gas.neurons() * grid->height / grid->width)));
        picture_card->set_title(two ? method : tr("Bitmaps"));
        picture_card->set_caption(two ? error : tr("each neuron as a picture"));
        picture_card->set_empty(scene.bitmaps.empty() ? tr("There are too many neurons to show.") : QString());
        picture->show_picture(
            {bitmap_sheet(scene.bitmaps, settings.method == Method::som ? settings.columns : square)});
    }
    view->set_tool(tools_->tool());
    view->set_brush(controls_->brush());
    view->show_scene(std::move(scene));
}

void GasLab::show_status(const Snapshot& snapshot) {
    const GasSettings& settings = snapshot.job().gas();
    const GasState& gas = snapshot.state().gas();
    QStringList status{(counts_epochs(jobs()) ? tr("Epoch %1 of %2") : tr("Step %1 of %2"))
                           .arg(count_text(snapshot.step), count_text(std::max(snapshot.step, settings.last_step()))),
                       tr("%1 points").arg(count_text(snapshot.job().data->rows))};
    for (const Track& track : snapshot.tracks)
        if (const std::int64_t length = track.job.gas().epoch_length; length > 1)
            status << tr("Batch takes an epoch every %1 steps").arg(count_text(length));
    if (snapshot.tracks.size() == 1 && settings.method == Method::growing) {
        const int groups = gas_components(gas);
        status << (groups == 1 ? tr("%1 neurons in one piece").arg(count_text(gas.neurons()))
                               : tr("%1 neurons in %2 pieces").arg(count_text(gas.neurons()), count_text(groups)));
    }
    if (snapshot.tracks.size() == 1 && !judgements_.empty())
        status << dead_text(judgements_.front().fit.dead.size())
               << tr("Error %1").arg(number_text(judgements_.front().fit.quantization_error, 4));
    set_status(status);
}

} // namespace neurarium
