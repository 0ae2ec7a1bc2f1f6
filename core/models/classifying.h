// What a model's outputs are, and what they mean in the names of the user's data.
#pragma once

#include "core/models/model.h"

#include <span>

namespace neurarium {

class Device;

/// rows × neurons, for data that is lined up with the model: a perceptron's or ADALINE's sums, or an MLP's last layer,
/// as the net gives them.
std::vector<float> model_outputs(const Model& model, const Dataset& data, Device& device);

/// One pattern's outputs in the units of the file's targets.
std::vector<double> in_file_units(const Model& model, std::span<const float> outputs);

struct Guess {
    std::string best;        ///< the strongest output's class
    bool recognised = false; ///< exactly one neuron fired; a softmax and a single numeric output always answer
    int fired = 0;
};

/// From one pattern's outputs, unless they are amounts. Numeric outputs go by their columns' names, or their numbers
/// from 1. A single one answers with the nearer of the lowest and highest targets.
Guess guess_of(const Model& model, std::span<const float> outputs);

struct AmountFit {
    double r2 = 0;   ///< the share of the targets' variance that is explained; NaN if they have none
    double rmse = 0; ///< in the file's units
};

struct Score {
    double accuracy = 0; ///< the share of rows whose strongest output is right
    int rows = 0;
    std::optional<AmountFit> fit; ///< for amounts, instead
};

/// The data is lined up with the model.
Score score_on(const Model& model, const Dataset& data);

} // namespace neurarium
