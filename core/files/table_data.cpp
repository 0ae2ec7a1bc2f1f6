#include "core/files/table_data.h"

#include "core/files/bulk.h"
#include "core/files/classes.h"
#include "core/files/limits.h"
#include "core/files/roles.h"
#include "core/files/source.h"
#include "core/files/text.h"
#include "core/support/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace neurarium {
namespace {

/// Checks a column of numbers and fills its gaps. Returns its range.
Range complete_numbers(Table& table, TableColumn& column, double mean) {
    check_numbers(table, column);
    const ColumnFacts& facts = column.facts;
    if (facts.numbers == table.rows() && facts.low >= -largest_number && facts.high <= largest_number)
        return {facts.low, facts.high};
    Range range{largest_number, -largest_number};
    int gaps = 0;
    int first_gap = 0;
    for (int row = 0; double& number : column.numbers) {
        if (std::isnan(number)) {
            first_gap = gaps++ == 0 ? row : first_gap;
            number = mean;
        } else if (std::abs(number) > largest_number) {
            throw table.row_error(
                row, fmt::format("{} in {} is past the limit of ±{}.", number, column.title(), largest_number));
        }
        range = {std::min(range.low, number), std::max(range.high, number)};
        ++row;
    }
    if (gaps > 0)
        table.notes.push_back(fmt::format("Filled in {} of {} with the mean, {:.6g} (first on {}).",
                                          counted(gaps, "missing number"), column.title(), mean,
                                          table.place_of(first_gap)));
    return range;
}

/// Values far from 0 and close together would lose their differences as floats.
double origin_for(const Range& range) {
    return std::abs(range.middle()) > std::max(100.0, 8 * (range.high - range.low)) ? std::round(range.middle()) : 0;
}

void set_one_hot(Table& table, const Column& input, int first_feature, Dataset& data) {
    const TableColumn& column = table.columns[input.position];
    check_decimal_marks(table, column);
    int gaps = 0;
    int first_gap = 0;
    const RowNames cells = column.row_names();
    std::vector<std::ptrdiff_t> category_of;
    for (const std::string& name : cells.names) {
        const auto found = std::ranges::lower_bound(input.categories, name);
        category_of.push_back(found != input.categories.end() && *found == name ? found - input.categories.begin()
                                                                                : -1);
    }
    for (int row = 0; row < data.rows; ++row) {
        const std::ptrdiff_t category = cells.of_row[row] < 0 ? -1 : category_of[cells.of_row[row]];
        if (category < 0)
            first_gap = gaps++ == 0 ? row : first_gap;
        else
            data.values[static_cast<std::size_t>(row) * data.features + first_feature + category] = 1;
    }
    if (gaps > 0)
        table.notes.push_back(
            fmt::format("In {}, {} a missing or unknown value and none of its features (first on {}).", column.title(),
                        counted(gaps, "row") + (gaps == 1 ? " has" : " have"), table.place_of(first_gap)));
}

std::string feature_name(const Table& table, const Column& input, int feature) {
    if (!input.name.empty())
        return input.name;
    if (table.point_cloud && feature < 3 && input.position == feature)
        return {"xyz"[feature]};
    return table.columns[input.position].title();
}

void set_features(Table& table, const std::vector<Column>& inputs, bool bitmaps, Dataset& data) {
    std::int64_t features = 0;
    for (const Column& input : inputs)
        features += input.features();
    check_size(table.path, data.rows, features);
    data.features = static_cast<int>(features);
    reserve_large(data.values, data.rows * features);
    data.values.resize(data.rows * features);
    data.origin.resize(features);

    std::vector<std::pair<int, const double*>> numeric;
    for (const Column& input : inputs) {
        const int feature = static_cast<int>(data.feature_names.size());
        const std::string name = feature_name(table, input, feature);
        if (input.categories.empty()) {
            TableColumn& column = table.columns[input.position];
            const Range range = complete_numbers(table, column, input.mean);
            data.origin[feature] = bitmaps ? 0 : origin_for(range);
            data.feature_names.push_back(name);
            numeric.emplace_back(feature, column.numbers.data());
        } else {
            set_one_hot(table, input, feature, data);
            for (const std::string& category : input.categories)
                data.feature_names.push_back(fmt::format("{} = {}", name, category));
        }
    }
    constexpr std::int64_t rows_in_cache = 64;
    in_parallel(data.rows / rows_in_cache + 1, rows_in_cache * features, [&](std::int64_t block) {
        const std::int64_t end = std::min<std::int64_t>((block + 1) * rows_in_cache, data.rows);
        for (const auto& [feature, numbers] : numeric)
            for (std::int64_t row = block * rows_in_cache; row < end; ++row)
                data.values[row * features + feature] = static_cast<float>(numbers[row] - data.origin[feature]);
    });
    if (std::ranges::count(data.origin, 0.0) == features)
        data.origin.clear();
}

void set_targets(Table& table, const std::vector<Column>& answers, Dataset& data) {
    data.outputs = static_cast<int>(answers.size());
    data.targets.resize(answers.size() * data.rows);
    for (std::size_t output = 0; output < answers.size(); ++output) {
        TableColumn& column = table.columns[answers[output].position];
        check_numbers(table, column);
        for (int row = 0; row < data.rows; ++row)
            if (std::isnan(column.numbers[row]))
                throw table.row_error(row, fmt::format("the target in {} is missing.", column.title()),
                                      "Fill it in, or remove the row.");
        complete_numbers(table, column, 0);
        for (int row = 0; row < data.rows; ++row)
            data.targets[row * answers.size() + output] = static_cast<float>(column.numbers[row]);
    }
}

/// Rows without a class can teach nothing, so they go.
void set_labels(Table& table, const TableColumn& column, Dataset& data) {
    const bool numeric = column.facts.content == Content::numbers;
    const RowNames cells = column.row_names();
    std::vector<int> kept;
    reserve_large(kept, data.rows);
    int first_gap = -1;
    for (int row = 0; row < data.rows; ++row) {
        const int name = cells.of_row[row];
        if (name >= 0 && !(numeric && means_missing(cells.names[name])))
            kept.push_back(row);
        else if (first_gap < 0)
            first_gap = row;
    }
    if (kept.empty())
        throw file_error(table.path, fmt::format("no row has a class in {}.", column.title()));
    if (first_gap >= 0) {
        table.notes.push_back(fmt::format("Left out {} without a class (first on {}).",
                                          counted(data.rows - std::ssize(kept), "row"), table.place_of(first_gap)));
        data.rows = static_cast<int>(kept.size());
        for (int row = first_gap; row < data.rows; ++row) {
            std::ranges::copy(data.row(kept[row]), data.values.begin() + std::int64_t{row} * data.features);
            if (!data.row_names.empty())
                data.row_names[row] = data.row_names[kept[row]];
        }
        data.values.resize(kept.size() * data.features);
        data.row_names.resize(std::min(data.row_names.size(), kept.size()));
    }
    data.labels = std::move(kept);
    for (int& label : data.labels)
        label = cells.of_row[label];
    name_classes(data, cells.names);
}

} // namespace

Reading table_data(Table table, const ReadOptions& options) {
    Casting casting = cast_columns(table, options);
    const std::vector<Column>& answers = casting.roles.answers;
    Dataset data{.rows = table.rows(), .row_names = std::move(table.row_names)};
    set_features(table, casting.roles.inputs, options.grid || (options.layout && options.layout->grid), data);
    if (!answers.empty() && options.use != Use::classifying && options.use != Use::points) {
        if (casting.numeric_answers)
            set_targets(table, answers, data);
        else
            set_labels(table, table.columns[answers.front().position], data);
    }
    data.notes.insert(data.notes.begin(), table.notes.begin(), table.notes.end());
    return {std::move(data), std::move(casting.roles)};
}

} // namespace neurarium
