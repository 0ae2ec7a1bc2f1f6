// All that it takes to reopen a lab as it was, as plain data. docs/experiments.md gives its file.
#pragma once

#include "core/data/bitmap.h"
#include "core/experiments/view_choices.h"
#include "core/models/cnn_model.h"
#include "core/plane/columns.h"
#include "core/plane/hum.h"
#include "core/runs/record.h"

#include <array>

namespace neurarium {

enum class LabKind { characters, boundary, gas, cnn, speed };

inline constexpr std::array lab_ids{"characters", "boundary", "gas", "cnn", "speed"};

/// As in the file and for --lab.
inline const char* lab_id(LabKind lab) {
    return lab_ids.at(static_cast<std::size_t>(lab));
}

/// No run gets this far, so it stands for a run's end. Sums of such counts cannot overflow.
constexpr std::int64_t final_step = 1'000'000'000'000'000;

inline const std::string builtin_prefix = "builtin:";
inline const std::string example_prefix = "example:";
inline const std::string hum_name = "builtin:hum";
inline const std::string photo_name = "builtin:photo";
inline const std::string pen_digits_name = "builtin:pen-digits";

/// How to make data that comes with the program, so that a file need not hold it.
struct DataRecipe {
    std::string name; ///< "builtin:xor" or "example:perceptron-and"; empty for the user's own
    std::uint64_t seed = 1;
    std::optional<int> points;   ///< of a shape in the Gas lab
    std::optional<double> noise; ///< of a set in the Boundary lab
    HumSettings hum;

    bool operator==(const DataRecipe&) const = default;
};

/// One edition of something that a lab learns from.
struct LabData {
    std::shared_ptr<const Dataset> set; ///< as a job takes it; it may be null beside a plane that no job uses
    DataRecipe recipe;
    std::string title; ///< set if it is the user's own, and stays on the lab's list

    // The Boundary lab's.
    std::shared_ptr<const Plane> plane;
    std::shared_ptr<const Dataset> table; ///< that the plane shows some columns of
    PlaneColumns columns;
    std::string edited_from; ///< the name of a generated set

    // The Gas lab's.
    std::optional<GridSize> photo; ///< set if the points are a picture's colours
    std::string text;              ///< whose ink they are
    int painting = 0;              ///< from 1, and shared by the stages of one painting
};

struct Experiment {
    LabKind lab = LabKind::characters;
    ViewChoices view;

    /// What the lab knows about its data. Any other set that a job uses is saved as it stands.
    std::vector<LabData> data;
    int chosen = 0; ///< the latest of them, which Restart uses wherever the history stands
    RunRecord run;
    std::vector<Track> pinned; ///< earlier runs, whose curves stay on show
    std::optional<Coverage> drawing;

    // The CNN lab's.
    std::shared_ptr<const Dataset> kept_drawings; ///< null for none
    std::shared_ptr<const CnnModel> trained_net;  ///< null for the digit reader

    /// The Speed lab's settings, and what it measured as the text of one JSON object, or empty.
    ViewChoices speed_settings;
    std::string speed_results;

    std::vector<std::string> notes; ///< for the user, from reading it

    /// Null if it is none of `data`.
    const LabData* data_for(const std::shared_ptr<const Dataset>& set) const;
    /// Each set that the run uses, once.
    std::vector<std::shared_ptr<const Dataset>> sets_in_run() const;
};

} // namespace neurarium
