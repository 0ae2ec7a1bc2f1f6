#include "core/files/preview.h"

#include "core/files/lining_up.h"
#include "core/files/photo.h"
#include "core/files/roles.h"
#include "core/files/table_data.h"
#include "core/files/text.h"
#include "core/support/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>

namespace neurarium {
namespace {

constexpr std::size_t most_guessed_classes = 62; // digits, and letters in both cases

/// 0 unless the column holds a few whole numbers, each about twice or more, and none in nearly every row.
int levels_in(const TableColumn& column) {
    std::map<double, std::int64_t> rows_with;
    if (column.facts.content != Content::numbers)
        return 0;
    for (const double number : column.numbers) {
        if (std::isnan(number))
            continue;
        ++rows_with[number];
        if (number != std::floor(number) || rows_with.size() > most_guessed_classes)
            return 0;
    }
    const std::int64_t rows = column.facts.numbers;
    const bool spread =
        std::ranges::all_of(rows_with, [&](const auto& level) { return 10 * level.second <= 9 * rows; });
    return spread && 2 * std::ssize(rows_with) <= rows ? static_cast<int>(rows_with.size()) : 0;
}

std::vector<ColumnPreview> columns_of(const Table& table) {
    const int rows = std::clamp(100'000 / static_cast<int>(table.columns.size()), 1, std::clamp(table.rows(), 1, 200));
    WordList names;
    std::vector<ColumnPreview> columns;
    for (const TableColumn& column : table.columns) {
        const bool named = !column.name.empty() && names.find(column.name) < 0;
        names.add(column.name);
        ColumnPreview& shown =
            columns.emplace_back(ColumnPreview{.number = column.number,
                                               .name = column.name,
                                               .choice = named ? column.name : std::to_string(column.number),
                                               .text = column.facts.content == Content::text});
        for (int row = 0; row < rows; ++row)
            shown.cells.push_back(column.name_at(row));
    }
    // A name comes before a number, so a number that is another column's name is spelt another way.
    for (ColumnPreview& column : columns)
        while (column.choice != column.name && names.find(column.choice) >= 0)
            column.choice.insert(0, "0");
    columns.front().levels = levels_in(table.columns.front());
    columns.back().levels = levels_in(table.columns.back());
    return columns;
}

void mark_roles(Table& table, Preview& preview) {
    const std::vector<std::string> notes = table.notes;
    const Casting casting = cast_columns(table, preview.choices);
    table.notes = notes; // the columns are cast again for the data
    for (const Column& input : casting.roles.inputs)
        preview.columns[input.position].role = ColumnRole::feature;
    for (const Column& answer : casting.roles.answers)
        preview.columns[answer.position].role = casting.numeric_answers ? ColumnRole::target : ColumnRole::label;
}

bool could_be_table(const std::string& source, ReadOptions choices) try {
    choices.as_bitmap = false;
    const auto found = read_anything(source, choices);
    const auto* table = std::get_if<Table>(&found);
    return table != nullptr && table->columns.size() > 1 &&
           std::ranges::all_of(table->columns, [](const TableColumn& column) { return column.words.all().empty(); });
} catch (const Error&) {
    return false;
}

std::optional<GridSize> square_of(int pixels) {
    const auto side = static_cast<int>(std::sqrt(pixels));
    return side >= 5 && side * side == pixels ? std::optional(GridSize{side, side}) : std::nullopt;
}

bool could_be_shades(const Dataset& data) {
    return data.origin.empty() && std::ranges::all_of(data.values, [](float value) {
               return std::abs(value) <= 1 || (value > 0 && value <= 255 && value == std::floor(value));
           });
}

/// How many last columns hold a single 1 in each row and otherwise 0 or −1; 0 unless there are at least three.
int one_hot_targets(const Dataset& data) {
    const auto last_one = [&](int row) {
        const auto values = data.row(row);
        return static_cast<int>(std::find(values.rbegin(), values.rend(), 1.0F) - values.rbegin()) + 1;
    };
    int targets = 0;
    for (int row = 0; row < data.rows && targets < data.features; ++row)
        targets = std::max(targets, last_one(row));
    if (targets < 3 || 2 * targets > data.features || data.rows < targets || !data.origin.empty())
        return 0;
    for (int row = 0; row < data.rows; ++row) {
        const auto last = data.row(row).last(targets);
        if (std::ranges::count(last, 0.0F) + std::ranges::count(last, -1.0F) != targets - 1)
            return 0;
    }
    return targets;
}

/// The last column, or else the first, if it could hold the classes and something speaks for that.
const ColumnPreview* likely_label(const Preview& preview) {
    const auto named_so = [](const ColumnPreview& column) {
        constexpr std::array<std::string_view, 4> names{"class", "label", "target", "digit"};
        return column.levels > 0 && std::ranges::count(names, lower_case(column.name)) > 0;
    };
    const ColumnPreview& first = preview.columns.front();
    const ColumnPreview& last = preview.columns.back();
    const bool beside_square = square_of(preview.data.features - 1).has_value();
    const bool first_likelier = named_so(first) || (beside_square && last.levels == 0 && first.levels > 0);
    const ColumnPreview& column = first_likelier && !named_so(last) ? first : last;
    return column.levels > 0 && column.role == ColumnRole::feature && preview.data.features > 2 ? &column : nullptr;
}

} // namespace

Preview preview_of(const std::string& source, const ReadOptions& choices) {
    Preview preview{choices};
    auto found = read_anything(source, choices);
    try {
        if (auto* table = std::get_if<Table>(&found)) {
            preview.columns = columns_of(*table);
            mark_roles(*table, preview);
        }
        preview.data = patterns_in(std::move(found), source, choices).data;
    } catch (const Error& error) {
        if (preview.columns.empty())
            throw;
        preview.trouble = trouble_from(error);
    }
    const bool one_bitmap = preview.columns.empty() && preview.data.rows == 1 && preview.data.grid &&
                            std::filesystem::is_regular_file(source);
    if (one_bitmap && names_a_picture(source)) {
        if (Photo photo = read_photo(source); is_colourful(photo.colours))
            preview.photo = std::move(photo);
    } else if (choices.as_bitmap || (one_bitmap && could_be_table(source, choices))) {
        preview.table_or_bitmap = true;
        preview.choices.as_bitmap = one_bitmap;
    }
    return preview;
}

std::optional<ReadOptions> advised_choices(const std::string& source, const Preview& preview) {
    ReadOptions advice = preview.choices;
    const Dataset& data = preview.data;
    const bool answered = !data.classes.empty() || data.outputs > 0 || advice.unlabelled;
    if (preview.columns.empty()) {
        advice.labels_file = answered ? "" : labels_beside(source);
        return advice.labels_file.empty() ? std::nullopt : std::optional(advice);
    }
    if (preview.trouble || data.grid || !advice.columns.empty())
        return std::nullopt;
    const auto numeric_feature = [](const ColumnPreview& column) {
        return !column.text && column.role == ColumnRole::feature;
    };
    const bool only_numbers = std::ranges::count_if(preview.columns, numeric_feature) == data.features;
    const int targets = answered || !only_numbers ? 0 : one_hot_targets(data);
    const ColumnPreview* label = answered || targets > 0 ? nullptr : likely_label(preview);
    if (label != nullptr)
        advice.label = label->choice;
    advice.outputs = std::max(advice.outputs, targets);
    // Targets like those are the custom for characters, which need not be square.
    const GridSize grid = grid_with(data.features - (label != nullptr ? 1 : targets));
    if (grid.width >= 5 && grid.height <= grid.width * (targets > 0 ? 2 : 1) && only_numbers && could_be_shades(data))
        advice.grid = grid;
    return label != nullptr || targets > 0 || advice.grid ? std::optional(advice) : std::nullopt;
}

Preview advised_preview(const std::string& source, const ReadOptions& choices) {
    Preview preview = preview_of(source, choices);
    const std::optional<ReadOptions> advice = advised_choices(source, preview);
    if (!advice)
        return preview;
    preview = {}; // so that a large file is in memory only once
    preview = preview_of(source, *advice);
    std::vector<std::string>& notes = preview.data.notes;
    if (advice->label != choices.label)
        notes.push_back(fmt::format("The {} column holds only a few whole numbers, so it is taken for the class.",
                                    advice->label == preview.columns.front().choice ? "first" : "last"));
    if (advice->outputs != choices.outputs)
        notes.push_back(fmt::format("The last {} columns hold a single 1 in each row, so they are taken for targets.",
                                    advice->outputs));
    if (advice->grid)
        notes.push_back(fmt::format("The features fill a grid of {}, so each row is taken for a bitmap.",
                                    grid_text(*advice->grid)));
    if (advice->labels_file != choices.labels_file)
        notes.push_back(fmt::format("The classes come from {}.", advice->labels_file));
    return preview;
}

GridSize grid_with(int pixels) {
    int width = std::max(1, static_cast<int>(std::sqrt(pixels)));
    while (pixels % width != 0)
        --width;
    return {width, std::max(1, pixels / width)};
}

std::string size_in_words(const Dataset& data) {
    std::string words = fmt::format("{} of {}", counted(data.rows, "row"), counted(data.features, "feature"));
    if (data.grid)
        words += fmt::format(" ({} bitmaps)", grid_text(*data.grid));
    if (data.outputs > 0)
        words += ", with " + counted(data.outputs, "numeric target");
    return words;
}

std::string labels_beside(const std::string& path) {
    std::filesystem::path labels(path);
    std::string name = labels.filename().string();
    for (const auto& [own, other] :
         {std::pair<std::string_view, std::string_view>{"idx3", "idx1"}, {"images", "labels"}}) {
        const std::size_t at = name.rfind(own);
        if (at == std::string::npos)
            return {};
        name.replace(at, own.size(), other);
    }
    std::error_code unreadable;
    return std::filesystem::is_regular_file(labels.replace_filename(name), unreadable) ? labels.string() : "";
}

} // namespace neurarium
