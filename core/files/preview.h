// What a file would become, before a lab is given it. The window's import preview and `inspect` both show this.
#pragma once

#include "core/data/clouds.h"
#include "core/files/registry.h"
#include "core/support/error.h"

#include <array>

namespace neurarium {

enum class ColumnRole { feature, label, target, unused };

struct ColumnPreview {
    int number = 0;     ///< from 1
    std::string name;   ///< empty without a header
    std::string choice; ///< what picks it in ReadOptions
    ColumnRole role = ColumnRole::unused;
    bool text = false;
    int levels = 0;                 ///< if it holds a few whole numbers that could be classes, how many
    std::vector<std::string> cells; ///< the first, as they were understood; empty where missing
};

struct Preview {
    ReadOptions choices;                ///< that it was read with
    std::vector<ColumnPreview> columns; ///< empty unless it is a table
    /// The table was read, but not with these choices. Then there is no data.
    std::optional<Trouble> trouble;
    Dataset data;
    std::optional<Photo> photo;   ///< a single picture that is colourful
    bool table_or_bitmap = false; ///< it could be either, and `choices.as_bitmap` says which
};

/// Reads as read_data() does. Throws its Error, unless other choices of columns might mend that.
Preview preview_of(const std::string& source, const ReadOptions& choices);

/// Choices that the data seems to call for: a class column of numbers, targets, a grid, or the file of labels beside
/// it.
std::optional<ReadOptions> advised_choices(const std::string& source, const Preview& preview);
/// With that advice taken.
Preview advised_preview(const std::string& source, const ReadOptions& choices);

enum class DataLab { characters, boundary, gas, cnn };
inline constexpr std::array data_labs{DataLab::characters, DataLab::boundary, DataLab::gas, DataLab::cnn};

/// As --lab takes it.
std::string lab_id(DataLab lab);
/// What the lab would do with the data, as a sentence.
std::string purpose_of(DataLab lab, const Preview& preview);
/// Why the lab cannot take the data, as a sentence; empty if it can.
std::string objection_of(DataLab lab, const Preview& preview);
DataLab suggested_lab(const Preview& preview);
/// Spells out what the preview shows, so that the lab reads the same.
ReadOptions choices_for(DataLab lab, const Preview& preview);

/// The most nearly square, and upright as characters are.
GridSize grid_with(int pixels);
/// "150 rows of 4 features"
std::string size_in_words(const Dataset& data);
/// An IDX set keeps its classes in a second file, which by custom is named like the first. Empty if there is none.
std::string labels_beside(const std::string& path);

} // namespace neurarium
