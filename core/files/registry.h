// The one place that picks a reader for a file.
#pragma once

#include "core/data/dataset.h"
#include "core/files/layout.h"

#include <cstdint>
#include <stop_token>
#include <string>
#include <vector>

namespace neurarium {

/// What the data is wanted for, which settles what becomes of a table's columns.
enum class Use {
    inspecting, ///< there need be no answer
    training,   ///< every row needs one
    points,     ///< measurements only
    classifying ///< as a net's `layout` has them; answers may be left out
};

struct ReadOptions {
    Use use = Use::inspecting;
    std::string label;                ///< the answer column: a name, or a number from 1
    std::optional<bool> amounts;      ///< settles whether that column's numbers are amounts or classes
    int outputs = 0;                  ///< this many last columns are numeric targets instead
    bool unlabelled = false;          ///< no column holds answers
    std::string labels_file;          ///< the classes, one for each row, where they are kept apart
    std::optional<GridSize> grid;     ///< pictures are put on it; a table's rows are bitmaps of this size
    bool plain_rows = false;          ///< without a grid, a table's rows are no bitmaps even if they look like them
    bool keep_shapes = false;         ///< instead, pictures are kept as the CNN needs them
    std::optional<Placing> placing;   ///< of pictures; otherwise it is chosen to suit them
    std::vector<std::string> columns; ///< the only columns wanted as features: names, or numbers from 1
    std::optional<bool> as_bitmap;    ///< settles whether spaced 0s and 1s are one bitmap or a table
    std::uint64_t seed = 1;           ///< for generated data
    /// Lines the data up with what a net was trained on: the same features, scaling and class numbers.
    std::optional<Layout> layout;
    std::stop_token stop;              ///< after a request, reading ends with an Error
    std::size_t piece_bytes = 1 << 20; ///< how much of a table a core takes at a time
};

/// Reads a file, a folder or "builtin:NAME". Throws an Error that names the file, the line and the cause.
Dataset read_data(const std::string& source, const ReadOptions& options = {});

enum class Scale {
    automatic, ///< a table is standardised unless it suits_a_net(), and bitmaps are brought within ±1
    none,
    standard
};

struct TrainingData {
    Dataset data; ///< scaled
    Layout layout;
    std::vector<double> targets; ///< as the file has them

    /// Standardises amounts, and makes ±1 of two targets that a net could not reach or tell apart.
    Scaling usual_target_scaling() const;
    void scale_targets_by(const Scaling& scaling);
};

/// read_data() for training, with the layout that later data must follow.
TrainingData read_training_data(const std::string& source, ReadOptions options = {}, Scale scale = Scale::automatic);

/// The most nearly square, and upright as characters are.
GridSize grid_with(int pixels);

/// The filter for a file dialog that opens such data: "Tables (*.csv *.tsv);;…".
std::string open_filter(Use use);

} // namespace neurarium
