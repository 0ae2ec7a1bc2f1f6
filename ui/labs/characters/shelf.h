// The sets on offer: built in, worked examples, and the user's own. An edited set stays on the shelf when another is
// picked. A shelf is a cheap value, so undoing is putting an earlier one back.
#pragma once

#include "core/learning/job.h"

#include <QStringList>

#include <functional>

namespace neurarium {

struct ShelfEntry {
    enum class Kind { builtin, worked, own };

    Kind kind = Kind::builtin;
    QString title;
    std::string name; ///< as an experiment gives it; empty for the user's own
    std::function<Dataset()> make;
    std::optional<LinearSettings> settings; ///< a worked example's
    QString lesson;                         ///< likewise
    bool wired = false;                     ///< likewise
    /// Shared by all copies of this edition, so that undo and redo remember which one is in a file.
    std::shared_ptr<bool> saved = std::make_shared<bool>(true);
};

class Shelf {
public:
    /// The built-in sets and the worked examples, at the sketches.
    Shelf();

    const std::vector<ShelfEntry>& entries() const { return entries_; }
    int index() const { return index_; }
    const ShelfEntry& current() const { return entries_[index_]; }

    Shelf at(int index) const;
    /// At a new entry for a character set.
    Shelf with_own(const Dataset& set, const QString& title, bool saved) const;
    /// The user's own entry is replaced; any other stays as it is, and gets an edited copy.
    Shelf with_edit(const Dataset& set) const;

private:
    std::vector<ShelfEntry> entries_;
    int index_ = 0;
};

} // namespace neurarium
