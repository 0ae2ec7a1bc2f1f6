#include "core/models/classifying.h"

#include "core/devices/cpu_device.h"
#include "core/learning/linear/thinking.h"
#include "core/learning/mlp/responses.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace neurarium {
namespace {

/// Midway between the targets as they were learnt.
double firing_level(const Model& model) {
    const Layout& layout = model.layout;
    if (!layout.target_scaling.offset.empty())
        return 0;
    const bool one_target = layout.outputs == 0 || layout.targets.low == layout.targets.high;
    if (!model.mlp) // targets of 0 and 1 were learnt as −1 and +1
        return one_target || layout.targets == Range{0, 1} ? 0 : layout.targets.middle();
    if (one_target || model.mlp->loss == Loss::cross_entropy)
        return model.mlp->output == Activation::tanh ? 0 : 0.5;
    return layout.targets.middle();
}

AmountFit fit_of(const Scaling& scaling, std::span<const float> outputs, const Dataset& data) {
    AmountFit fit;
    for (int output = 0; output < data.outputs; ++output) {
        double mean = 0;
        for (std::size_t at = output; at < outputs.size(); at += data.outputs)
            mean += (data.targets[at] - data.targets[output]) / static_cast<double>(data.rows);
        double missed = 0;
        double spread = 0;
        for (std::size_t at = output; at < outputs.size(); at += data.outputs) {
            missed += std::pow(static_cast<double>(outputs[at]) - data.targets[at], 2);
            spread += std::pow(data.targets[at] - data.targets[output] - mean, 2);
        }
        fit.r2 += (spread > 0 ? 1 - missed / spread : NAN) / data.outputs;
        fit.rmse += missed * (scaling.divisor.empty() ? 1 : std::pow(scaling.divisor[output], 2));
    }
    fit.rmse = std::sqrt(fit.rmse / static_cast<double>(outputs.size()));
    return fit;
}

} // namespace

std::vector<float> model_outputs(const Model& model, const Dataset& data, Device& device) {
    return model.mlp ? mlp_outputs(model.layers, *model.mlp, data, device, Divide::loop)
                     : think(model.layers.front(), data, device);
}

std::vector<double> in_file_units(const Model& model, std::span<const float> outputs) {
    std::vector<double> values;
    for (const float output : outputs)
        values.push_back(model.layout.target_scaling.value(output, static_cast<int>(values.size())));
    return values;
}

Guess guess_of(const Model& model, std::span<const float> outputs) {
    const Layout& layout = model.layout;
    const double level = firing_level(model);
    const auto fired = static_cast<int>(std::ranges::count_if(outputs, [&](float output) { return output >= level; }));
    if (layout.outputs == 1)
        return {fmt::format("{}", static_cast<float>(fired == 1 ? layout.targets.high : layout.targets.low)), true,
                fired};
    const Verdict verdict = verdict_of(outputs);
    const std::vector<Column>& columns = layout.table.answers;
    Guess guess{std::to_string(verdict.best + 1), fired == 1 || (model.mlp && model.mlp->output == Activation::softmax),
                fired};
    if (layout.outputs == 0)
        guess.best = layout.classes[verdict.best];
    else if (verdict.best < std::ssize(columns) && !columns[verdict.best].name.empty())
        guess.best = columns[verdict.best].name;
    return guess;
}

Score score_on(const Model& model, const Dataset& data) {
    const Layout& layout = model.layout;
    const std::vector<float> all_sums = model_outputs(model, data, *open_cpu({.kind = DeviceKind::simd}));
    if (layout.amounts)
        return {.rows = data.rows, .fit = fit_of(layout.target_scaling, all_sums, data)};
    const std::size_t neurons = layout.neurons();
    const double middle = layout.target_scaling.seen(layout.targets.middle(), 0);
    double correct = 0;
    for (int row = 0; row < data.rows; ++row) {
        const auto sums = std::span(all_sums).subspan(row * neurons, neurons);
        const int best = verdict_of(sums).best;
        bool right = false;
        if (layout.outputs == 0) {
            right = best == data.labels[row];
        } else {
            const auto targets = std::span(data.targets).subspan(row * neurons, neurons);
            right = layout.outputs == 1 ? (sums[0] >= firing_level(model)) == (targets[0] > middle)
                                        : targets[best] == std::ranges::max(targets);
        }
        correct += right ? 1 : 0;
    }
    return {correct / data.rows, data.rows};
}

} // namespace neurarium
