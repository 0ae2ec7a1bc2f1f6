#include "core/experiments/exports.h"
#include "core/files/registry.h"
#include "core/files/table_file.h"
#include "core/plane/presets.h"
#include "ui/labs/boundary/boundary_cards.h"
#include "ui/labs/boundary/boundary_controls.h"
#include "ui/labs/boundary/boundary_lab.h"
#include "ui/labs/boundary/plane_view.h"
#include "ui/labs/learning_card.h"
#include "ui/labs/notes.h"
#include "ui/labs/titles.h"
#include "ui/views/banner.h"
#include "ui/views/numbers.h"

#include <QAction>

#include <algorithm>

namespace neurarium {
namespace {

constexpr const char* points_topic = "points";

void give_inputs(PlaneEntry& entry, PlaneInputs inputs) {
    Plane plane = *entry.plane;
    plane.inputs = inputs;
    entry.plane = std::make_shared<const Plane>(std::move(plane));
}

} // namespace

void BoundaryLab::add_exports() {
    save_points_ = add_export(tr("Points…"), "points.csv", [this](const std::string& path) {
        save_table(plane_cells(*plane_), path);
        if (plane_ == shelf_.current().plane) // and not the earlier points that history shows
            *shelf_.current().saved = true;
    });
    const auto shown = [this]() -> const Track& {
        if (!scene_.snapshot)
            throw Error(tr("There is no net to save yet.").toStdString());
        return scene_.shown();
    };
    add_export(tr("Trained model…"), "model.json", [this, shown](const std::string& path) {
        save_model(scene_.plane ? model_of(shown(), *scene_.plane) : model_of(shown()), path);
    });
    add_net_exports(shown, cards_->curves());
}

void BoundaryLab::connect_points() {
    connect(controls_, &BoundaryControls::mode_chosen, this, &BoundaryLab::choose_mode);
    connect(controls_, &BoundaryControls::entry_chosen, this, [this](int index) {
        PlaneShelf shelf = shelf_;
        shelf.index = index;
        just_look([&] { choose_entry(shelf, tr("switch points")); });
    });
    connect(controls_, &BoundaryControls::open_wanted, this, [this] {
        take_shelf(shelf_);
        ask_for_file();
    });
    connect(controls_, &BoundaryControls::entry_changed, this, [this](const QString& what, const EntryChange& change) {
        PlaneShelf shelf = shelf_;
        change(shelf.current());
        shelf.current().remake();
        choose_entry(shelf, what);
    });
    connect(controls_, &BoundaryControls::inputs_chosen, this, [this](PlaneInputs inputs) {
        Setup next = setup();
        give_inputs(next.shelf.current(), inputs);
        std::ranges::for_each(next.jobs, forget_start);
        begin_undoably(next, tr("change the inputs"));
    });
    connect(controls_, &BoundaryControls::rules_chosen, this, [this](const std::vector<Method>& rules) {
        std::vector<Job> fresh(rules.size(), jobs_for_restart().front());
        for (std::size_t track = 0; mode_ == BoundaryMode::neuron && track < rules.size(); ++track)
            linear_of(fresh[track]).method = rules[track];
        restart(fresh);
    });
    connect(controls_, &BoundaryControls::hum_chosen, this, [this](const HumSettings& hum) {
        const bool same_taps = std::exchange(hum_, hum).taps == hum.taps;
        Job job = hum_job(hum_, 1);
        if (same_taps) // the rate that suits them is another
            job.settings = jobs().front().settings;
        restart({job});
    });
}

std::vector<Job> BoundaryLab::usual_jobs(BoundaryMode mode, const PlaneEntry& entry) const {
    if (mode == BoundaryMode::filter)
        return {hum_job(hum_, 1)};
    Job job{.seed = jobs().empty() ? 1 : jobs().front().seed};
    if (mode == BoundaryMode::layers) {
        job.settings = usual_net(entry.name, *entry.plane);
        return {job};
    }
    // The rules stay, but only ADALINE can learn amounts.
    std::vector<Job> fresh(mode_ == mode && !entry.plane->has_amounts() ? jobs().size() : 1, job);
    for (std::size_t track = 0; track < fresh.size(); ++track)
        fresh[track].settings =
            usual_neuron(mode_ == mode ? jobs()[track].linear().method : Method::adaline, *entry.plane);
    return fresh;
}

void BoundaryLab::give_plane(std::vector<Job>& jobs, const std::shared_ptr<const Plane>& plane) const {
    const auto known = planes_.find(jobs.front().data);
    if (known != planes_.end() && known->second == plane)
        return;
    const auto data = std::make_shared<const Dataset>(plane_data(*plane, is_mlp(jobs.front())));
    std::erase_if(planes_, [](const auto& entry) { return entry.first.expired(); });
    planes_[data] = plane;
    for (Job& job : jobs) {
        if (job.data && (job.data->features != data->features || neurons_for(*job.data) != neurons_for(*data)))
            forget_start(job);
        job.data = data;
    }
}

// History may be showing earlier points. Starting again must not leave the later edits behind.
std::vector<Job> BoundaryLab::jobs_for_restart() const {
    std::vector<Job> fresh = jobs();
    if (mode_ != BoundaryMode::filter)
        give_plane(fresh, shelf_.current().plane);
    return fresh;
}

void BoundaryLab::take_shelf(const PlaneShelf& shelf) {
    shelf_ = shelf;
    plane_ = shelf_.current().plane;
    cards_->plane().show_plane(plane_);
    controls_->show_setup(mode_, shelf_, hum_);
    save_points_->setEnabled(mode_ != BoundaryMode::filter);
}

void BoundaryLab::use_watching_pace() {
    set_pace(mode_ == BoundaryMode::filter ? hum_samples_per_second : watching_pace(jobs().front()));
}

bool BoundaryLab::begin(Setup next) {
    if (next.mode != BoundaryMode::filter)
        give_plane(next.jobs, next.shelf.current().plane);
    const bool begun = restart(next.jobs);
    if (begun) {
        mode_ = next.mode;
        shelf_ = next.shelf;
        hum_ = next.hum.value_or(hum_);
        use_watching_pace();
        neuron_picked_ = false;
        banner()->withdraw(points_topic);
    }
    take_shelf(shelf_);
    return begun;
}

void BoundaryLab::begin_undoably(const Setup& next, const QString& what) {
    if (const Setup before = setup(); begin(next))
        remember(
            what, [this, before] { begin(before); }, [this, next] { begin(next); });
}

bool BoundaryLab::go_on(const PlaneShelf& shelf) {
    std::vector<Job> changed = jobs();
    const std::int64_t step = snapshot()->step;
    give_plane(changed, shelf.current().plane);
    for (Job& job : changed)
        allow_time_to_adapt(job, step);
    if (!edit(changed))
        return false;
    if (snapshot()->finished && step > 0)
        run().start();
    take_shelf(shelf);
    return true;
}

void BoundaryLab::choose_mode(BoundaryMode mode) {
    begin_undoably({mode, shelf_, usual_jobs(mode, shelf_.current()), hum_}, tr("switch net"));
}

// Settings that the user has changed go along to the new points, to be compared there. Otherwise they get their own.
void BoundaryLab::choose_entry(PlaneShelf shelf, const QString& what) {
    PlaneEntry& entry = shelf.current();
    if (entry.kind == PlaneEntry::Kind::worked) {
        run().pause(); // it is read from its first step
        give_inputs(entry, plain_inputs);
        const BoundaryMode mode = is_mlp(entry.jobs.front()) ? BoundaryMode::layers : BoundaryMode::neuron;
        begin_undoably({mode, shelf, entry.jobs}, what);
        return banner()->inform(entry.title, entry.lesson, {}, points_topic);
    }
    const PlaneEntry& last = shelf_.current();
    const BoundaryMode mode = mode_ == BoundaryMode::filter ? BoundaryMode::layers : mode_;
    give_inputs(entry, last.plane->inputs);
    std::vector<Job> fresh = usual_jobs(mode, entry);
    const bool by_hand = last.kind == PlaneEntry::Kind::worked || last.plane->targets == PlaneTargets::soft_classes;
    if (mode == mode_ && !by_hand) {
        const Job usual = usual_jobs(mode, last).front();
        for (Job& job : fresh)
            keep_choices(job, jobs().front(), usual);
    }
    begin_undoably({mode, shelf, fresh}, what);
}

void BoundaryLab::change_points(const std::function<void(Plane&)>& change) {
    if (mode_ == BoundaryMode::filter)
        return;
    attempt([&] {
        Plane plane = *plane_;
        change(plane);
        if (plane == *plane_)
            return;
        const PlaneShelf before = shelf_;
        PlaneShelf after = shelf_;
        after.edit(plane_, std::make_shared<const Plane>(std::move(plane)));
        if (go_on(after) && !before_gesture_)
            before_gesture_ = before;
    });
}

QString BoundaryLab::unsaved_edits() const {
    const QString titles = unsaved_titles(shelf_.entries);
    return titles.isEmpty() ? QString() : tr("Your points in %1 are not saved.").arg(titles);
}

void BoundaryLab::mark_saved() {
    for (const PlaneEntry& entry : shelf_.entries)
        *entry.saved = true;
}

QString BoundaryLab::file_filter() const {
    return text_of(open_filter(Use::training));
}

void BoundaryLab::import_file(const QString& path, const ReadOptions& choices) {
    reader_.start([path, choices](const std::stop_token& stop) { return table_entry(path, choices, stop); },
                  [this](const PlaneEntry& entry) {
                      PlaneShelf shelf = shelf_;
                      shelf.add(entry);
                      choose_entry(shelf, tr("open a table"));
                      QStringList notes;
                      if (entry.table->rows > most_plane_points)
                          notes << tr("The plane shows a random %1 of its %2 rows, with every class among them.")
                                       .arg(count_text(most_plane_points), count_text(entry.table->rows));
                      if (!entry.table->notes.empty())
                          notes << notes_text(entry.table->notes);
                      if (!notes.isEmpty())
                          banner()->inform(tr("Opened %1.").arg(entry.title), notes.join(' '), {}, points_topic);
                  });
}

} // namespace neurarium
