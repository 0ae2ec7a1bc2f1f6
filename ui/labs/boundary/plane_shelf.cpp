#include "ui/labs/boundary/plane_shelf.h"

#include "core/data/plane_sets.h"
#include "core/files/registry.h"
#include "core/plane/presets.h"
#include "ui/labs/titles.h"
#include "ui/views/numbers.h"

namespace neurarium {

void PlaneEntry::remake() {
    plane = std::make_shared<const Plane>(table ? plane_of(*table, columns) : generated_plane(name, noise, seed));
}

PlaneShelf::PlaneShelf() {
    for (const PlaneSetInfo& set : list_plane_sets()) {
        if (set.name == "spirals")
            index = static_cast<int>(entries.size());
        entries.push_back({.title = text_of(set.title), .name = set.name, .noise = set.noise});
        entries.back().remake();
    }
    for (const PlaneExample& example : plane_examples())
        entries.push_back({.kind = PlaneEntry::Kind::worked,
                           .title = text_of(example.title),
                           .plane = std::make_shared<const Plane>(example.plane),
                           .example = example.name,
                           .lesson = text_of(example.lesson),
                           .jobs = example.jobs});
}

void PlaneShelf::add(PlaneEntry entry) {
    entry.title = unique_title(entry.title, entries);
    index = static_cast<int>(entries.size());
    entries.push_back(std::move(entry));
}

void PlaneShelf::edit(const std::shared_ptr<const Plane>& from, const std::shared_ptr<const Plane>& to) {
    if (current().kind != PlaneEntry::Kind::edited || current().plane != from)
        add({.kind = PlaneEntry::Kind::edited, .title = edited_title(current().title), .name = current().name});
    current().plane = to;
    current().saved = std::make_shared<bool>(false);
}

PlaneEntry table_entry(const QString& path, ReadOptions choices, const std::stop_token& stop) {
    choices.use = Use::inspecting;
    choices.stop = stop;
    const auto table = std::make_shared<const Dataset>(read_data(path.toStdString(), choices));
    PlaneEntry entry{.kind = PlaneEntry::Kind::table,
                     .title = text_of(table->name),
                     .table = table,
                     .columns = usual_columns(*table),
                     .answers = answer_columns(*table)};
    entry.remake();
    return entry;
}

} // namespace neurarium
