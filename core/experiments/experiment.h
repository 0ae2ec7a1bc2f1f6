// All that it takes to reopen a lab as it was, as plain data. docs/experiments.md gives its file.
#pragma once

#include "core/experiments/view_choices.h"

namespace neurarium {

enum class LabKind { characters, boundary, gas, cnn, speed };

struct Experiment {
    LabKind lab = LabKind::characters;
    ViewChoices view;

    /// The Speed lab's settings, and what it measured as the text of one JSON object, or empty.
    ViewChoices speed_settings;
    std::string speed_results;
};

} // namespace neurarium
