#include "core/files/classes.h"

#include "core/files/readers.h"
#include "core/files/text.h"
#include "core/support/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

namespace neurarium {

void set_classes(Dataset& data, const std::function<std::string(int row)>& class_of) {
    WordList names;
    data.labels.resize(data.rows);
    for (int row = 0; row < data.rows; ++row)
        data.labels[row] = names.add(class_of(row));
    name_classes(data, names.all());
}

void name_classes(Dataset& data, const std::vector<std::string>& names) {
    std::vector<int> place(names.size(), -1);
    std::vector<int> used;
    for (const int label : data.labels)
        if (std::exchange(place[label], 0) < 0)
            used.push_back(label);
    std::ranges::sort(used, {}, [&](int label) -> const std::string& { return names[label]; });
    data.classes.clear();
    for (const int label : used) {
        place[label] = static_cast<int>(data.classes.size());
        data.classes.push_back(names[label]);
    }
    for (int& label : data.labels)
        label = place[label];

    // A and a are two letters, but Setosa and setosa are probably a slip.
    std::map<std::string, std::string> spellings;
    for (const std::string& name : data.classes)
        if (const auto [other, added] = spellings.emplace(lower_case(name), name); !added && name.size() > 1) {
            data.notes.push_back(
                fmt::format("{} and {} count as different classes.", in_quotes(other->second), in_quotes(name)));
            break;
        }
}

void read_classes(Dataset& data, const std::string& path) {
    Source source = load_source(path);
    TableColumn names;
    if (is_idx(source, {})) {
        const Dataset labels = read_idx(source, {});
        if (labels.features != 1)
            throw file_error(path, fmt::format("each row has {} values, so these are not labels.", labels.features),
                             "Give the images to --data and the labels to --labels.");
        names.numbers.assign(labels.values.begin(), labels.values.end());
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
