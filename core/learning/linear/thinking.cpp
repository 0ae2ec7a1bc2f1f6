#include "core/learning/linear/thinking.h"

#include "core/devices/cpu_device.h"
#include "core/learning/linear/rules.h"
#include "core/learning/linear/thinker.h"

#include <cmath>

namespace neurarium {

std::vector<float> think(const Layer& layer, const Dataset& data, Device& device) {
    check_inputs(layer.inputs, data);
    if (data.rows == 0 || layer.neurons == 0)
        return {};
    Thinker thinker(layer, data, device, Divide::loop, Thinker::Keep::sums_too);
    thinker.run();
    return std::move(thinker.sums());
}

std::vector<float> think(const Layer& layer, const Dataset& data) {
    return think(layer, data, *open_cpu({.kind = DeviceKind::simd}));
}

std::vector<float> think(const Layer& layer, std::span<const float> pattern) {
    return think(
        layer,
        Dataset{.rows = 1, .features = static_cast<int>(pattern.size()), .values = {pattern.begin(), pattern.end()}});
}

Verdict verdict_of(std::span<const float> sums, float firing_level) {
    return {.best = static_cast<int>(std::ranges::max_element(sums) - sums.begin()),
            .fired = static_cast<int>(std::ranges::count_if(sums, [=](float sum) { return sum >= firing_level; }))};
}

Evaluation evaluate(const Layer& layer, const Dataset& data, const LinearSettings& settings) {
    check_outputs(layer.neurons, data);
    return score(think(layer, data), linear_targets(data), data, 0,
                 [&](std::span<const float> sums, std::span<const float> targets) {
                     double squares = 0;
                     for (std::size_t neuron = 0; neuron < sums.size(); ++neuron)
                         squares += std::pow(miss_of(settings, sums[neuron], targets[neuron]), 2);
                     return settings.method == Method::adaline ? squares / 2 : squares;
                 });
}

} // namespace neurarium
