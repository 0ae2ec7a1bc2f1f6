#include "core/files/classes.h"

#include "core/files/readers.h"
#include "core/files/text.h"
#include "core/support/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <tuple>
#include <utility>

namespace neurarium {
namespace {

std::string spelt_as(const std::string& name, const std::string& usual) {
    return fmt::format("{} as {}", in_quotes(name), in_quotes(usual));
}

void note_spellings(const std::vector<std::string>& merged, Dataset& data) {
    if (!merged.empty())
        data.notes.push_back(fmt::format("Classes that are only spelt another way count as one: {}.", listed(merged)));
}

} // namespace

void set_classes(Dataset& data, const std::function<std::string(int row)>& class_of) {
    WordList names;
    data.labels.resize(data.rows);
    for (int row = 0; row < data.rows; ++row)
        data.labels[row] = names.add(class_of(row));
    name_classes(data, names.all());
}

void name_classes(Dataset& data, const std::vector<std::string>& names) {
    std::vector<std::int64_t> rows_with(names.size());
    for (const int label : data.labels)
        ++rows_with[label];
    // Of the spellings of one name, the commonest stands for all.
    std::vector<std::string> loose(names.size());
    std::map<std::string_view, int> spelling;
    for (int name = 0; name < std::ssize(names); ++name) {
        if (rows_with[name] == 0)
            continue;
        loose[name] = loose_name(names[name]);
        int& usual = spelling.emplace(loose[name], name).first->second;
        if (std::tie(rows_with[name], names[usual]) > std::tie(rows_with[usual], names[name]))
            usual = name;
    }
    data.classes.clear();
    for (const auto& entry : spelling)
        data.classes.push_back(names[entry.second]);
    std::ranges::sort(data.classes);

    std::vector<int> place(names.size());
    std::vector<std::string> merged;
    for (int name = 0; name < std::ssize(names); ++name) {
        if (rows_with[name] == 0)
            continue;
        const std::string& usual = names[spelling.at(loose[name])];
        place[name] = static_cast<int>(std::ranges::lower_bound(data.classes, usual) - data.classes.begin());
        if (usual != names[name])
            merged.push_back(spelt_as(names[name], usual));
    }
    for (int& label : data.labels)
        label = place[label];
    note_spellings(merged, data);
}

void follow_classes(Dataset& data, const std::vector<std::string>& classes, const std::string& path) {
    const NameFinder learnt(classes);
    std::vector<std::string> unknown;
    std::vector<std::string> merged;
    std::vector<int> renumbered;
    for (const std::string& name : data.classes) {
        const int known = learnt.find(name);
        renumbered.push_back(known >= 0 ? known : static_cast<int>(classes.size() + unknown.size()));
        if (known < 0)
            unknown.push_back(name);
        else if (classes[known] != name)
            merged.push_back(spelt_as(name, classes[known]));
    }
    if (!unknown.empty() && unknown.size() == data.classes.size())
        throw file_error(path, fmt::format("the net learnt none of its classes ({}).", listed(unknown)),
                         fmt::format("The net's classes are {}.", listed(classes)));
    for (int& label : data.labels)
        label = renumbered[label];
    data.classes = classes;
    data.classes.insert(data.classes.end(), unknown.begin(), unknown.end());
    note_spellings(merged, data);
    if (!unknown.empty())
        data.notes.push_back(
            fmt::format("The net never learnt these classes, so their rows count as wrong: {}.", listed(unknown)));
}

NameFinder::NameFinder(const std::vector<std::string>& names) {
    for (int place = 0; const std::string& name : names) {
        exact_.emplace(name, place);
        loose_.emplace(loose_name(name), place++);
    }
}

int NameFinder::find(const std::string& name) const {
    if (const auto found = exact_.find(name); found != exact_.end())
        return found->second;
    const auto found = loose_.find(loose_name(name));
    return found == loose_.end() ? -1 : found->second;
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

void read_classes(Dataset& data, const std::string& path) {
    Source source = load_source(path);
    TableColumn names;
    const auto not_labels = [&](std::size_t values) {
        return file_error(path, fmt::format("each row has {} values, so these are not labels.", values),
                          "Give the images to --data and the labels to --labels.");
    };
    if (is_idx(source, {})) {
        const Dataset labels = read_idx(source, {});
        if (labels.features != 1)
            throw not_labels(labels.features);
        names.numbers.assign(labels.values.begin(), labels.values.end());
    } else if (is_npy(source, {})) {
        Table labels = read_npy(source, {});
        if (labels.columns.size() != 1)
            throw not_labels(labels.columns.size());
        names = std::move(labels.columns.front());
    } else {
        decode_text(source);
        for (Records records(source.bytes, {}); records.next();) {
            if (records.cells().size() > 1 && !records.cells()[1].empty())
                throw line_error(path, records.line(), "a file of labels has one class on each line.");
            names.add(records.cells().front(), '.');
        }
    }
    // A header is one line too many, and is no row's class.
    const bool header = std::ssize(names.numbers) == data.rows + 1 && std::ranges::count(names.word_of_row, 0) == 1 &&
                        names.word_at(0) == 0;
    if (header)
        data.notes.emplace_back("The first line of the labels is read as a header.");
    else if (std::ssize(names.numbers) != data.rows)
        throw file_error(path,
                         fmt::format("it has {}, but the data has {}.", counted(std::ssize(names.numbers), "label"),
                                     counted(data.rows, "row")),
                         "Use the labels that belong to this data.");
    set_classes(data, [&](int row) {
        const std::string name = names.name_at(header ? row + 1 : row);
        return name.empty() ? "?" : name;
    });
}

} // namespace neurarium
