#include "core/data/scaling.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace neurarium {
namespace {

template <class Cell>
Scaling scaling_about(std::vector<double> means, std::int64_t rows, const Cell& cell) {
    const auto columns = static_cast<int>(means.size());
    Scaling scaling{std::move(means), std::vector<double>(columns)};
    for (int row = 0; row < rows; ++row)
        for (int column = 0; column < columns; ++column) {
            const double difference = cell(row, column) - scaling.offset[column];
            scaling.divisor[column] += difference * difference;
        }
    for (int column = 0; column < columns; ++column) {
        const double deviation = std::sqrt(scaling.divisor[column] / static_cast<double>(rows));
        // Rounding in the mean gives a constant column a tiny deviation.
        scaling.divisor[column] = deviation > 1e-14 * std::abs(scaling.offset[column]) ? deviation : 1;
    }
    return scaling;
}

} // namespace

std::vector<double> feature_means(const Dataset& data) {
    std::vector<double> means(data.features);
    for (int row = 0; row < data.rows; ++row)
        std::ranges::transform(means, data.row(row), means.begin(), std::plus());
    for (int feature = 0; feature < data.features; ++feature)
        means[feature] = data.origin_of(feature) + means[feature] / std::max(data.rows, 1);
    return means;
}

Scaling standard_scaling(const Dataset& data) {
    return scaling_about(feature_means(data), data.rows,
                         [&](int row, int feature) { return data.value(row, feature); });
}

Scaling standard_scaling(std::span<const double> rows, int columns) {
    const std::int64_t count = std::ssize(rows) / columns;
    std::vector<double> means(columns);
    for (std::size_t at = 0; at < rows.size(); ++at)
        means[at % columns] += rows[at];
    for (double& mean : means)
        mean /= static_cast<double>(count);
    return scaling_about(std::move(means), count,
                         [&](int row, int column) { return rows[static_cast<std::size_t>(row) * columns + column]; });
}

bool suits_a_net(const Dataset& data) {
    if (!data.origin.empty() || std::ranges::any_of(data.values, [](float value) { return std::abs(value) > 1; }))
        return false;
    constexpr double least_deviation = 0.05;
    const Scaling spread = standard_scaling(data);
    for (int feature = 0; feature < data.features; ++feature) {
        if (spread.divisor[feature] >= least_deviation)
            continue;
        // A rare 1 among 0s has a small deviation too.
        for (int row = 0; row < data.rows; ++row)
            if (const float value = data.row(row)[feature]; value != std::floor(value))
                return false;
    }
    return true;
}

void apply_scaling(Dataset& data, const Scaling& scaling) {
    if (scaling.offset.empty() && data.origin.empty())
        return;
    constexpr double largest = 1e30; // far from overflowing a float
    for (int row = 0; row < data.rows; ++row)
        for (int feature = 0; feature < data.features; ++feature)
            data.values[static_cast<std::size_t>(row) * data.features + feature] =
                static_cast<float>(std::clamp(scaling.seen(data.value(row, feature), feature), -largest, largest));
    data.origin.clear();
}

} // namespace neurarium
