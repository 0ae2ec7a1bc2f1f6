#include "core/models/neurons_file.h"

#include "core/files/saving.h"
#include "core/files/source.h"
#include "core/files/table_file.h"

#include <fmt/format.h>

#include <cmath>
#include <functional>

namespace neurarium {
namespace {

/// `value(row, column)` is in the data's units.
template <class Value>
void save_coordinates(const Dataset& data, int rows, int columns, const Value& value, const std::string& path) {
    std::string text;
    const auto end_cell = [&](int column) { text += column + 1 < columns ? ',' : '\n'; };
    for (int column = 0; column < columns; ++column) {
        text += data.feature_names.empty() ? fmt::format("x{}", column + 1) : csv_text(data.feature_names[column]);
        end_cell(column);
    }
    for (int row = 0; row < rows; ++row)
        for (int column = 0; column < columns; ++column) {
            if (!std::isfinite(value(row, column)))
                throw file_error(path, "not saved, because a position is not a finite number.");
            text += fmt::format("{}", value(row, column));
            end_cell(column);
        }
    save_file(path, text);
}

} // namespace

void save_neurons(const GasState& gas, const Dataset& data, const std::string& path) {
    save_coordinates(data, gas.neurons(), gas.dimensions, std::bind_front(&GasState::position, &gas), path);
}

void save_points(const Dataset& data, const std::string& path) {
    save_coordinates(data, data.rows, data.features, std::bind_front(&Dataset::value, &data), path);
}

void save_edges(const GasState& gas, const std::string& path) {
    std::string text = "from,to,age\n";
    for (const Edge& edge : gas.edges)
        text += fmt::format("{},{},{}\n", edge.a + 1, edge.b + 1, edge.age);
    save_file(path, text);
}

} // namespace neurarium
