#include "core/files/lining_up.h"

#include "core/files/limits.h"
#include "core/files/preparing.h"
#include "core/files/source.h"
#include "core/files/text.h"
#include "core/support/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace neurarium {
namespace {

Range range_of(const std::vector<float>& values) {
    if (values.empty())
        return {};
    const auto [low, high] = std::ranges::minmax(values);
    return {low, high};
}

} // namespace

Layout layout_of(const Dataset& data) {
    return {.features = data.features,
            .grid = data.grid,
            .shades = shades_of(data),
            .preparation = preparation_of(data),
            .classes = data.classes,
            .outputs = data.outputs,
            .targets = range_of(data.targets)};
}

std::string grid_text(GridSize grid) {
    return fmt::format("{}×{}", grid.width, grid.height);
}

std::vector<double> feature_means(const Dataset& data) {
    std::vector<double> means(data.features);
    for (int row = 0; row < data.rows; ++row)
        std::ranges::transform(means, data.row(row), means.begin(), std::plus());
    for (int feature = 0; feature < data.features; ++feature)
        means[feature] = data.origin_of(feature) + means[feature] / std::max(data.rows, 1);
    return means;
}

InputScaling standard_scaling(const Dataset& data) {
    InputScaling scaling{feature_means(data), std::vector<double>(data.features)};
    for (int row = 0; row < data.rows; ++row)
        for (int feature = 0; feature < data.features; ++feature) {
            const double difference = data.value(row, feature) - scaling.offset[feature];
            scaling.divisor[feature] += difference * difference;
        }
    for (int feature = 0; feature < data.features; ++feature) {
        const double deviation = std::sqrt(scaling.divisor[feature] / data.rows);
        // Rounding in the mean gives a constant feature a tiny deviation.
        scaling.divisor[feature] = deviation > 1e-14 * std::abs(scaling.offset[feature]) ? deviation : 1;
    }
    return scaling;
}

void apply_scaling(Dataset& data, const InputScaling& scaling) {
    if (scaling.offset.empty() && data.origin.empty())
        return;
    for (int row = 0; row < data.rows; ++row)
        for (int feature = 0; feature < data.features; ++feature) {
            double value = data.value(row, feature);
            if (!scaling.offset.empty())
                value = (value - scaling.offset[feature]) / scaling.divisor[feature];
            data.values[static_cast<std::size_t>(row) * data.features + feature] =
                static_cast<float>(std::clamp(value, -largest_number, largest_number));
        }
    data.origin.clear();
}

void follow_classes(Dataset& data, const std::vector<std::string>& classes) {
    std::map<std::string, int> numbers;
    for (const std::string& name : classes)
        numbers.emplace(name, static_cast<int>(numbers.size()));
    std::vector<std::string> unknown;
    std::vector<int> renumbered;
    for (const std::string& name : data.classes) {
        const auto [place, added] = numbers.emplace(name, static_cast<int>(numbers.size()));
        renumbered.push_back(place->second);
        if (added)
            unknown.push_back(name);
    }
    for (int& label : data.labels)
        label = renumbered[label];
    data.classes = classes;
    data.classes.insert(data.classes.end(), unknown.begin(), unknown.end());
    if (!unknown.empty())
        data.notes.push_back(
            fmt::format("The net never learnt these classes, so their rows count as wrong: {}.", listed(unknown)));
}

} // namespace neurarium
