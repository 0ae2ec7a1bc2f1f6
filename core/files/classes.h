// Gives rows their classes by name.
#pragma once

#include "core/data/dataset.h"

#include <functional>
#include <map>

namespace neurarium {

/// Sets `classes`, sorted by name, and `labels`.
void set_classes(Dataset& data, const std::function<std::string(int row)>& class_of);
/// The same where `labels` already index those names, which all differ. A name that no row has is dropped, and
/// those with the same loose_name() become one.
void name_classes(Dataset& data, const std::vector<std::string>& names);

/// The same from a file of its own: IDX, NumPy, or text with one class a line.
void read_classes(Dataset& data, const std::string& path);

/// An IDX set keeps its classes in a second file, which by custom is named like the first. Empty if there is none.
std::string labels_beside(const std::string& path);

/// Numbers the classes as in `classes`. Any others come after those. Throws an Error if there are only others.
void follow_classes(Dataset& data, const std::vector<std::string>& classes, const std::string& path);

/// Finds a name in a list as it is spelt, or else by its loose_name().
class NameFinder {
public:
    explicit NameFinder(const std::vector<std::string>& names);
    /// Its place, or −1.
    int find(const std::string& name) const;

private:
    std::map<std::string, int> exact_;
    std::map<std::string, int> loose_;
};

} // namespace neurarium
