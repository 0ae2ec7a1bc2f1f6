// Gives rows their classes by name.
#pragma once

#include "core/data/dataset.h"

#include <functional>

namespace neurarium {

/// Sets `classes`, sorted by name, and `labels`.
void set_classes(Dataset& data, const std::function<std::string(int row)>& class_of);
/// The same where `labels` already index those names, which all differ. A name that no row has is dropped.
void name_classes(Dataset& data, const std::vector<std::string>& names);

/// The same from a file of its own: IDX, or text with one class a line.
void read_classes(Dataset& data, const std::string& path);

} // namespace neurarium
