#include "ui/labs/characters/characters_lab.h"

#include "core/data/bitmap.h"
#include "core/examples/worked_examples.h"
#include "core/experiments/exports.h"
#include "core/files/character_set.h"
#include "core/files/registry.h"
#include "core/models/model.h"
#include "ui/labs/characters/character_controls.h"
#include "ui/labs/characters/curves_card.h"
#include "ui/labs/characters/draw_grid.h"
#include "ui/labs/characters/draw_panel.h"
#include "ui/labs/characters/net_card.h"
#include "ui/labs/characters/set_dialogs.h"
#include "ui/labs/characters/set_view.h"
#include "ui/labs/notes.h"
#include "ui/labs/titles.h"
#include "ui/views/banner.h"
#include "ui/views/numbers.h"

#include <QAction>
#include <QFileInfo>

#include <algorithm>
#include <set>

namespace neurarium {

namespace {

constexpr const char* set_topic = "set";

/// Given starting weights belong to the classes that they were given for.
void give_data(Job& job, const std::shared_ptr<const Dataset>& data) {
    if (job.data->classes.size() != data->classes.size() || job.data->features != data->features)
        forget_start(job);
    job.data = data;
}

bool is_one_picture(const Dataset& data) {
    return data.rows == 1 && data.grid && data.classes.size() < 2;
}

bool holds_two_values(const Dataset& data) {
    std::set<float> seen;
    return std::ranges::all_of(data.values, [&](float value) { return seen.insert(value), seen.size() <= 2; });
}

} // namespace

void CharactersLab::connect_sets() {
    save_set_ =
        add_export(tr("Character set…"), QString("my.") + character_set_suffix, [this](const std::string& path) {
            save_character_set(*set_->data, path);
            *shelf_.current().saved = true;
        });
    const auto shown = [this]() -> const Track& {
        if (!scene_.snapshot)
            throw Error(tr("There is no net to save yet.").toStdString());
        return scene_.snapshot->tracks[std::min(scene_.track, scene_.tracks() - 1)];
    };
    add_export(tr("Trained model…"), "model.json",
               [shown](const std::string& path) { save_model(model_of(shown()), path); });
    add_net_exports(shown, *curves_);

    connect(controls_, &CharacterControls::set_chosen, this, [this](int index) {
        just_look([&] { move_to(shelf_.at(index), tr("switch set"), &CharactersLab::begin_set); });
    });
    connect(set_view_, &SetView::changed, this, [this](const QString& what, const SetChange& change) {
        attempt([&] { move_to(shelf_.with_edit(change(*set_->data)), what, &CharactersLab::go_on_with_set); });
    });
    connect(set_view_, &SetView::example_opened, this, [this](int row) {
        const std::span<const float> pixels = set_->data->row(row);
        just_look([&] {
            if (set_->data->placing == Placing::none)
                draw_->grid().redraw({pixels.begin(), pixels.end()});
            else
                draw_->show_picture({pixels.begin(), pixels.end()});
        });
    });
    connect(set_view_, &SetView::new_set_wanted, this, [this] {
        ask_new_set(this, [this](GridSize size, const std::vector<std::string>& classes) {
            attempt([&] {
                move_to(shelf_.with_own(blank_set(size, classes), tr("My set"), true), tr("start a set"),
                        &CharactersLab::begin_set);
            });
        });
    });
    connect(set_view_, &SetView::open_wanted, this, &Lab::ask_for_file);
    connect(set_view_, &SetView::folder_wanted, this, &Lab::ask_for_folder);
    connect(set_view_, &SetView::save_wanted, save_set_, &QAction::trigger);
    connect(draw_, &DrawPanel::added, set_view_, &SetView::add_drawing);
}

void CharactersLab::take_shelf(const Shelf& shelf, const std::shared_ptr<const Dataset>& data) {
    shelf_ = shelf;
    facts_ = set_ = std::make_shared<const SetFacts>(data);
    controls_->show_shelf(shelf_);
    const auto [columns, rows] = set_->shape;
    draw_card_->set_caption(set_->is_gate() ? tr("click an input") : tr("%1 wide × %2 high").arg(columns).arg(rows));
    draw_->show_set(set_);
    net_->show_set(set_);
    save_set_->setEnabled(!set_->is_gate());
}

bool CharactersLab::begin_set(const Shelf& shelf) {
    const ShelfEntry& entry = shelf.current();
    const auto data = std::make_shared<const Dataset>(entry.make());
    // The rule and the seed stay. Other settings were chosen for the set before, and may not be safe for this one.
    std::vector<Job> fresh = changed_jobs([&](Job& job) {
        job.data = data;
        use_usual_settings(job, is_mlp(job) ? std::nullopt : std::optional(job.linear().method));
    });
    if (fresh.empty() || entry.settings)
        fresh = {{.data = data, .settings = entry.settings.value_or(LinearSettings())}};
    if (entry.settings)
        run().pause(); // a worked example is read from its first step
    if (!restart(fresh))
        return false;
    pick_pace();
    take_shelf(shelf, data);
    draw_->begin_set();
    scene_.neuron = 0;
    banner()->withdraw(set_topic);
    if (entry.kind == ShelfEntry::Kind::worked) {
        banner()->inform(entry.title, entry.lesson, {}, set_topic);
        step_card()->set_current_tab(entry.wired ? 1 : 0);
    }
    return true;
}

bool CharactersLab::go_on_with_set(const Shelf& shelf) {
    const auto data = std::make_shared<const Dataset>(shelf.current().make());
    if (shape_of(*data) != set_->shape)
        return begin_set(shelf);
    if (!edit(changed_jobs([&](Job& job) { give_data(job, data); })))
        return false;
    take_shelf(shelf, data);
    return true;
}

void CharactersLab::move_to(const Shelf& shelf, const QString& what, bool (CharactersLab::*move)(const Shelf&)) {
    const auto back = [this, move, before = shelf_, drawing = draw_->grid().pixels()] {
        (this->*move)(before);
        draw_->grid().set_pixels(drawing);
    };
    if ((this->*move)(shelf))
        remember(what, back, [this, move, shelf] { (this->*move)(shelf); });
}

// History may be showing an earlier edition of the set. Starting again must not leave the later edits behind.
std::vector<Job> CharactersLab::jobs_for_restart() const {
    return changed_jobs([this](Job& job) { give_data(job, set_->data); });
}

QString CharactersLab::unsaved_edits() const {
    const QString titles = unsaved_titles(shelf_.entries());
    return titles.isEmpty() ? QString() : tr("Your changes to %1 are not saved.").arg(titles);
}

void CharactersLab::mark_saved() {
    for (const ShelfEntry& entry : shelf_.entries())
        *entry.saved = true;
}

QString CharactersLab::file_filter() const {
    return text_of(open_filter(Use::training));
}

void CharactersLab::import_file(const QString& path, const ReadOptions& choices) {
    ReadOptions options = choices;
    options.use = Use::training;
    read_set(path, options, {});
}

void CharactersLab::read_set(const QString& path, const ReadOptions& options, const std::vector<Offer>& remedies) {
    const auto failed = [this, remedies](const Trouble& trouble) { banner()->warn(trouble, remedies, set_topic); };
    reader_.start(
        [source = path.toStdString(), wanted = options, set = set_](const std::stop_token& stop) mutable {
            wanted.stop = stop;
            Dataset data = read_data(source, wanted);
            if (!is_one_picture(data))
                return data;
            Layout layout = layout_of(*set->data);
            layout.grid = set->shape;
            layout.shades = {};
            return read_data(source, {.use = Use::classifying, .layout = layout, .stop = stop});
        },
        [this, path, failed](const Dataset& data) {
            try {
                take_file(path, data);
            } catch (const std::exception& exception) {
                failed(trouble_from(exception));
            }
        },
        failed);
}

void CharactersLab::take_file(const QString& path, const Dataset& data) {
    const QString name = QFileInfo(path).fileName();
    if (is_one_picture(data))
        return draw_->show_picture(data.values);
    if (!data.grid && data.features > most_inputs_in_line)
        return banner()->inform(
            tr("%1 is a table of %2 columns.").arg(name, count_text(data.features + 1)),
            tr("If each row is a character's pixels and then its class or targets, give the character's size."),
            {size_offer(tr("Give the size…"), path, data.features + 1, set_->shape)}, set_topic);
    if (!data.grid && !holds_two_values(data))
        throw Error(tr("%1 is a table of measurements, not of characters.").arg(name).toStdString(),
                    tr("Open it in the Boundary lab.").toStdString());
    const Dataset set = as_character_set(data);
    move_to(shelf_.with_own(set, name.isEmpty() ? path : name, true), tr("open a set"), &CharactersLab::begin_set);
    if (!set.notes.empty())
        banner()->inform(tr("Opened %1.").arg(name), notes_text(set.notes), {}, set_topic);
}

Offer CharactersLab::size_offer(const QString& text, const QString& path, int columns, GridSize size) {
    const auto read_as = [this, path, columns](GridSize given) {
        const int answers = columns - given.pixels();
        read_set(path, {.use = Use::training, .outputs = answers > 1 ? answers : 0, .grid = given},
                 {size_offer(tr("Give another size…"), path, columns, given)});
    };
    return {text, [this, size, read_as] { ask_grid_size(this, tr("Size of each character"), size, read_as); }};
}

} // namespace neurarium
