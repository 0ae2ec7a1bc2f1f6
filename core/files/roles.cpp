#include "core/files/roles.h"

#include "core/files/source.h"
#include "core/files/text.h"
#include "core/support/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

namespace neurarium {
namespace {

/// By name, or by number from 1.
int chosen_column(const Table& table, const std::string& choice) {
    if (const auto named = column_named(table, choice))
        return *named;
    const auto found = std::ranges::find(table.columns, plain_number(choice).value_or(0), &TableColumn::number);
    if (found == table.columns.end())
        throw no_such_column(table, choice);
    return static_cast<int>(found - table.columns.begin());
}

constexpr std::size_t most_likely_classes = 1000;

/// A last column of measurements would make a class of nearly every row.
void check_could_be_classes(const Table& table, const TableColumn& column) {
    std::set<double> different;
    bool fractions = false;
    for (const double number : column.numbers) {
        if (std::isnan(number))
            continue;
        different.insert(number);
        fractions |= number != std::floor(number);
        if (different.size() > (fractions ? 16 : most_likely_classes))
            throw file_error(table.path,
                             fmt::format("the last one, {}, holds measurements rather than classes.", column.title()),
                             "Choose the class column (--label), or learn these numbers as targets (--outputs 1).");
    }
}

class Caster {
public:
    Caster(Table& table, const ReadOptions& options) : table_(table), options_(options) {
        for (const TableColumn& column : table.columns)
            contents_.push_back(column.facts.content);
        free_ = every_position(table);
        leave_out("having no values", [&](int position) { return contents_[position] == Content::unknown; });
    }

    Casting cast() {
        if (free_.empty())
            throw file_error(table_.path, "every cell is empty or missing.");
        std::vector<int> wanted;
        for (const std::string& choice : options_.columns) {
            check_stop(options_.stop);
            wanted.push_back(chosen_column(table_, choice));
        }
        // As classes or as one-hot features, thousands of names would fill the memory and teach nothing.
        leave_out("having another name in most rows", [&](int position) {
            const std::size_t names = table_.columns[position].words.all().size();
            return contents_[position] == Content::text &&
                   names > std::max<std::size_t>(most_likely_classes, table_.rows() / 2) &&
                   std::ranges::count(wanted, position) == 0 &&
                   (options_.label.empty() || position != chosen_column(table_, options_.label));
        });
        choose_answers(wanted);
        if (!wanted.empty())
            keep_only(wanted);
        else if (options_.use == Use::points || table_.point_cloud)
            keep_coordinates();
        if (free_.empty())
            throw file_error(
                table_.path,
                options_.use == Use::points ? "there is no column of numbers." : "no column is left to be a feature.",
                "A table needs a row for each pattern, with commas, semicolons, tabs or spaces between its numbers.");
        for (const int position : free_)
            casting_.roles.inputs.push_back(describe(position));
        casting_.roles.width = static_cast<int>(table_.columns.size());
        return casting_;
    }

private:
    void leave_out(std::string_view reason, const std::function<bool(int position)>& useless) {
        std::vector<int> gone;
        std::ranges::copy_if(free_, std::back_inserter(gone), useless);
        std::erase_if(free_, useless);
        if (!gone.empty())
            table_.notes.push_back(fmt::format("Left out for {}: {} {}.", reason,
                                               gone.size() > 1 ? "columns" : "column", list_columns(table_, gone)));
    }

    void answer_with(int position) {
        casting_.roles.answers.push_back({table_.columns[position].name, position});
        std::erase(free_, position);
    }

    void choose_answers(const std::vector<int>& wanted) {
        if (!options_.label.empty())
            return answer_with(chosen_column(table_, options_.label));
        if (!options_.labels_file.empty() || options_.unlabelled)
            return;
        // A table for a net that learnt from bitmaps may hold its features and nothing else.
        const Layout* layout = options_.layout ? &*options_.layout : nullptr;
        if (layout != nullptr && std::ssize(free_) == layout->features)
            return;
        const int outputs = std::max({options_.outputs, layout != nullptr ? layout->outputs : 0});
        if (outputs > 0 || table_.outputs > 0)
            return choose_targets(outputs > 0 ? outputs : table_.outputs);
        if (free_.empty() || options_.use == Use::points || (table_.point_cloud && options_.use == Use::inspecting))
            return;

        const auto text = std::find_if(free_.rbegin(), free_.rend(), [&](int position) {
            return contents_[position] == Content::text && std::ranges::count(wanted, position) == 0;
        });
        const bool spare_column = options_.grid && std::ssize(free_) == options_.grid->pixels() + 1;
        if (text == free_.rend() && options_.use == Use::inspecting && !spare_column)
            return;
        const int position = text == free_.rend() ? free_.back() : *text;
        const TableColumn& column = table_.columns[position];
        if (text == free_.rend())
            check_could_be_classes(table_, column);
        if (text != free_.rbegin())
            table_.notes.push_back(fmt::format("The class is {}.", column.title()));
        if (contents_[position] == Content::numbers)
            check_numbers(table_, column);
        check_decimal_marks(table_, column);
        answer_with(position);
    }

    void choose_targets(int outputs) {
        if (outputs >= std::ssize(free_))
            throw file_error(table_.path,
                             fmt::format("with {}, {} leave no feature.", counted(std::ssize(free_), "column"),
                                         counted(outputs, "output")));
        for (const int position : std::vector(free_.end() - outputs, free_.end()))
            answer_with(position);
        casting_.numeric_answers = true;
    }

    void keep_only(const std::vector<int>& wanted) {
        for (const int position : wanted) {
            const std::string title = table_.columns[position].title();
            if (std::ranges::count(free_, position) == 0)
                throw file_error(table_.path,
                                 fmt::format("{} is empty or holds the answers, so it cannot be a feature.", title));
            if (options_.use == Use::points && contents_[position] == Content::text)
                throw file_error(table_.path, fmt::format("{} holds text, so it cannot be a coordinate.", title));
        }
        free_ = wanted;
    }

    void keep_coordinates() {
        for (const int position : free_)
            if (contents_[position] == Content::text)
                check_decimal_marks(table_, table_.columns[position]);
        leave_out("holding text", [&](int position) { return contents_[position] == Content::text; });
        if (!table_.point_cloud)
            return;
        std::vector<int> axes;
        for (const char* axis : {"x", "y", "z"})
            if (const auto position = column_named(table_, axis); position && std::ranges::count(free_, *position) > 0)
                axes.push_back(*position);
        if (axes.size() < 2)
            axes.assign(free_.begin(), free_.begin() + std::min<std::ptrdiff_t>(3, std::ssize(free_)));
        std::erase_if(free_, [&](int position) { return std::ranges::count(axes, position) > 0; });
        if (!free_.empty())
            table_.notes.push_back(
                fmt::format("Only the coordinates are read. The other columns are {}.", list_columns(table_, free_)));
        free_ = axes;
    }

    Column describe(int position) {
        const TableColumn& source = table_.columns[position];
        Column column{source.name, position};
        if (contents_[position] == Content::text) {
            column.categories = source.row_names().names;
            std::ranges::sort(column.categories);
            table_.notes.push_back(fmt::format("The text in {} becomes {}: {}.", source.title(),
                                               counted(std::ssize(column.categories), "one-hot feature"),
                                               listed(column.categories)));
            return column;
        }
        column.mean = source.facts.mean;
        return column;
    }

    Table& table_;
    const ReadOptions& options_;
    std::vector<Content> contents_;
    std::vector<int> free_; ///< the positions that may yet be features
    Casting casting_;
};

} // namespace

Casting cast_columns(Table& table, const ReadOptions& options) {
    if (!options.layout || options.layout->table.width == 0)
        return Caster(table, options).cast();
    Casting casting{follow_roles(table, options.layout->table), options.layout->outputs > 0};
    if (!options.labels_file.empty())
        casting.roles.answers.clear();
    return casting;
}

} // namespace neurarium
