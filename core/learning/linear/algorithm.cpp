#include "core/learning/linear/algorithm.h"

#include "core/data/random.h"
#include "core/learning/linear/rules.h"
#include "core/support/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace neurarium {
namespace {

void check_linear_data(const Dataset& data, const LinearSettings& settings) {
    check_supervised(data);
    if (settings.method == Method::perceptron && data.outputs > 0 &&
        std::ranges::any_of(linear_targets(data), [](float target) { return std::abs(target) != 1; }))
        throw Error("A perceptron's targets must be −1 and 1, or 0 and 1.", "ADALINE can learn other numbers.");
}

void check_start(const Layer& start, const Dataset& data) {
    if (start.inputs != data.features || start.neurons != neurons_for(data))
        throw Error(fmt::format("The starting weights are for {} and {}, but the data needs {} and {}.",
                                counted(start.inputs, "input"), counted(start.neurons, "neuron"),
                                counted(data.features, "input"), counted(neurons_for(data), "neuron")));
    if (!all_modest(start.weights) || !all_modest(start.bias))
        throw Error("The starting weights must be within ±10¹².");
}

Layer random_layer(const Job& job, double spread) {
    Layer layer = Layer::zeros(job.data->features, neurons_for(*job.data));
    for (int neuron = 0; spread > 0 && neuron < layer.neurons; ++neuron) {
        Random random(job.seed, Purpose::weights, neuron);
        for (float& weight : layer.row(neuron))
            weight = static_cast<float>(random.uniform(-spread, spread));
        layer.bias[neuron] = static_cast<float>(random.uniform(-spread, spread));
    }
    return layer;
}

void copy_neuron(const Layer& from, int old, Layer& to, int neuron, bool bias) {
    std::ranges::copy(from.row(old), to.row(neuron).begin());
    to.bias[neuron] = bias ? from.bias[old] : 0;
}

} // namespace

LinearState starting_net(const Job& job, const LinearSettings& settings) {
    check_linear_data(*job.data, settings);
    if (settings.start)
        check_start(*settings.start, *job.data);
    LinearState state{.layer = settings.start ? *settings.start : random_layer(job, settings.start_spread)};
    if (!settings.bias)
        std::ranges::fill(state.layer.bias, 0.F);
    if (settings.momentum > 0)
        state.velocity = Layer::zeros(state.layer.inputs, state.layer.neurons);
    return state;
}

LinearState carried_net(const LinearState& state, const Job& from, const Job& to) {
    const LinearSettings& settings = to.linear();
    LinearState next = starting_net(to, settings);
    const bool same_inputs = from.data->features == to.data->features && from.data->grid == to.data->grid;
    for (int neuron = 0; same_inputs && neuron < next.layer.neurons; ++neuron) {
        if (const auto old = forerunner(neuron, *from.data, *to.data)) {
            copy_neuron(state.layer, *old, next.layer, neuron, settings.bias);
            if (state.velocity.neurons > 0 && next.velocity.neurons > 0)
                copy_neuron(state.velocity, *old, next.velocity, neuron, settings.bias);
        }
    }
    next.epoch = state.epoch;
    if (from.data->rows == to.data->rows) {
        next.position = state.position;
        next.tally.error = state.tally.error;
        next.tally.mistakes = state.tally.mistakes;
    } else if (state.position > 0) {
        ++next.epoch; // the rest of its order means nothing for the new patterns
    }
    return next;
}

std::int64_t last_step(const Job& job, const LinearSettings& settings) {
    if (settings.steps)
        return *settings.steps;
    if (!settings.stop_when_done)
        return std::numeric_limits<std::int64_t>::max();
    // Small problems get millions of patterns, and large ones about as much arithmetic.
    const double patterns = std::min(1e7, 2e10 / neurons_for(*job.data) / job.data->features);
    return std::max<std::int64_t>(100, static_cast<std::int64_t>(patterns) / job.data->rows) * steps_per_epoch(job);
}

double useful_threads(const Job& job, const LinearSettings& settings) {
    const Dataset& data = *job.data;
    const double weights = static_cast<double>(neurons_for(data)) * (data.features + 1);
    const int batch = std::min(settings.batch, data.rows);
    const double by_neurons = std::min(weights / 12'000, neurons_for(data) / 4.0);
    return batch < 32 ? by_neurons : std::max(by_neurons, std::min(weights * batch / 200'000, batch / 16.0));
}

} // namespace neurarium
