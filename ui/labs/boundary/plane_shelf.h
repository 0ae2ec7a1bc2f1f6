// The points on offer: generated sets, worked examples, the user's tables and whatever the user has edited. An edited
// set stays on the shelf when another is picked. A shelf is a cheap value, so undoing is putting an earlier one back.
#pragma once

#include "core/learning/job.h"
#include "core/plane/columns.h"

#include <QString>

#include <stop_token>

namespace neurarium {

struct ReadOptions;

struct PlaneEntry {
    enum class Kind { generated, worked, table, edited };

    Kind kind = Kind::generated;
    QString title;
    std::shared_ptr<const Plane> plane;
    std::string name; ///< of the generated set that it is, or that it was edited from
    double noise = 0;
    std::uint64_t seed = 1;
    std::string example;   ///< a worked example's name
    QString lesson;        ///< likewise
    std::vector<Job> jobs; ///< likewise
    std::shared_ptr<const Dataset> table;
    PlaneColumns columns;
    std::vector<int> answers; ///< the table's columns that could be the answer
    /// Shared by all copies of this edition, so that undo and redo remember which one is in a file.
    std::shared_ptr<bool> saved = std::make_shared<bool>(true);

    /// Makes the plane afresh from the noise and the seed, or from the columns.
    void remake();
};

struct PlaneShelf {
    /// The generated sets and the worked examples, at the spirals.
    PlaneShelf();

    std::vector<PlaneEntry> entries;
    int index = 0;

    const PlaneEntry& current() const { return entries[index]; }
    PlaneEntry& current() { return entries[index]; }
    /// Goes to it. Its title gets a number if it is taken.
    void add(PlaneEntry entry);
    /// An edited entry is replaced if `from` is its plane. Otherwise it stays as it is, and gets an edited copy.
    void edit(const std::shared_ptr<const Plane>& from, const std::shared_ptr<const Plane>& to);
};

/// Reads a file. Throws an Error if it has no two columns and classes for the plane.
PlaneEntry table_entry(const QString& path, ReadOptions choices, const std::stop_token& stop);

} // namespace neurarium
