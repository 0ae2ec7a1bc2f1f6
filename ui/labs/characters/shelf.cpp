#include "ui/labs/characters/shelf.h"

#include "core/data/bitmap.h"
#include "core/examples/worked_examples.h"
#include "core/experiments/experiment.h"
#include "core/files/registry.h"
#include "ui/labs/titles.h"
#include "ui/views/numbers.h"

#include <QObject>

#include <algorithm>

namespace neurarium {

namespace {

/// Keeps a bit for each pixel, because the undo stack holds every edition of a set.
ShelfEntry own_entry(Dataset set, const QString& title, bool saved) {
    std::vector<bool> inked(set.values.size());
    std::transform(set.values.begin(), set.values.end(), inked.begin(), [](float pixel) { return pixel > 0; });
    set.values = std::vector<float>();
    const auto packed = std::make_shared<const std::pair<Dataset, std::vector<bool>>>(std::move(set), std::move(inked));
    const auto unpack = [packed] {
        Dataset whole = packed->first;
        whole.values.resize(packed->second.size());
        std::ranges::transform(packed->second, whole.values.begin(), [](bool bit) { return bit ? ink : paper; });
        return whole;
    };
    return {.kind = ShelfEntry::Kind::own, .title = title, .make = unpack, .saved = std::make_shared<bool>(saved)};
}

} // namespace

Shelf::Shelf() {
    const auto add_builtin = [this](const std::string& name, const QString& title) {
        entries_.push_back({.title = title, .name = builtin_prefix + name, .make = [name] {
                                return read_data(builtin_prefix + name);
                            }});
    };
    add_builtin("sketches-7x11", QObject::tr("Sketches, 7 × 11"));
    add_builtin("letters-7x11", QObject::tr("16 letters, 7 × 11"));
    add_builtin("digits-5x7", QObject::tr("10 digits, 5 × 7"));
    add_builtin("ab-5x3", QObject::tr("A and B, 5 × 3"));
    add_builtin("and", "AND");
    add_builtin("or", "OR");
    add_builtin("xor", "XOR");
    for (const WorkedExample& example : worked_examples())
        entries_.push_back({.kind = ShelfEntry::Kind::worked,
                            .title = text_of(example.title),
                            .name = example_prefix + example.name,
                            .make = [data = example.job.data] { return *data; },
                            .settings = example.job.linear(),
                            .lesson = text_of(example.lesson),
                            .wired = example.wired});
}

Shelf Shelf::at(int index) const {
    Shelf shelf = *this;
    shelf.index_ = index;
    return shelf;
}

Shelf Shelf::with_own(const Dataset& set, const QString& title, bool saved) const {
    Shelf shelf = at(static_cast<int>(entries_.size()));
    shelf.entries_.push_back(own_entry(set, unique_title(title, entries_), saved));
    return shelf;
}

Shelf Shelf::with_edit(const Dataset& set) const {
    if (current().kind != ShelfEntry::Kind::own)
        return with_own(set, edited_title(current().title.section(',', 0, 0)), false);
    Shelf shelf = *this;
    shelf.entries_[index_] = own_entry(set, current().title, false);
    return shelf;
}

} // namespace neurarium
