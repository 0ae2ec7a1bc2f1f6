// Shifts and divides columns of numbers, so that their units do not matter to a net.
#pragma once

#include "core/data/dataset.h"

namespace neurarium {

/// The net sees (value − offset) / divisor. Both are empty, or have one number for each column.
struct Scaling {
    std::vector<double> offset;
    std::vector<double> divisor;

    double seen(double value, int column) const {
        return offset.empty() ? value : (value - offset[column]) / divisor[column];
    }
    double value(double seen, int column) const {
        return offset.empty() ? seen : offset[column] + seen * divisor[column];
    }
    bool operator==(const Scaling&) const = default;
};

/// Each feature's mean in the file's units.
std::vector<double> feature_means(const Dataset& data);

/// To mean 0 and deviation 1. A column that never changes is only shifted.
Scaling standard_scaling(const Dataset& data);
Scaling standard_scaling(std::span<const double> rows, int columns);

/// Whether a net can learn from the features as they stand: within ±1, and none with a very small spread.
bool suits_a_net(const Dataset& data);

/// Leaves the data without an origin, since a net sees the values alone.
void apply_scaling(Dataset& data, const Scaling& scaling);

} // namespace neurarium
