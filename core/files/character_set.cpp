#include "core/files/character_set.h"

#include "core/data/bitmap.h"
#include "core/files/preparation_file.h"
#include "core/files/readers.h"

#include <fmt/format.h>

#include <algorithm>

namespace neurarium {
namespace {

constexpr FileFormat character_format{"neurarium-characters", "a character set", 2};

/// Text such as "..#..", unless the row has greys.
Json pixel_row(std::span<const float> pixels, const std::string& path) {
    std::string text;
    for (const float pixel : pixels) {
        if (pixel != ink && pixel != paper)
            return exact_numbers(pixels, path);
        text += pixel == ink ? '#' : '.';
    }
    return text;
}

void append_pixel_row(const JsonField& row, int width, std::vector<float>& values) {
    if (!row.is_text()) {
        for (const double pixel : row.numbers(width))
            values.push_back(static_cast<float>(pixel));
        return;
    }
    const std::string text = row.text();
    if (std::ssize(text) != width || text.find_first_not_of("#.") != std::string::npos)
        throw row.fault(fmt::format("should be {} of the symbols # and .", width));
    for (const char symbol : text)
        values.push_back(symbol == '#' ? ink : paper);
}

} // namespace

void save_character_set(const Dataset& set, const std::string& path) {
    if (!set.grid || set.classes.empty() || std::ssize(set.labels) != set.rows)
        throw file_error(path, "not saved, because a character set needs a grid and classes.");
    const std::size_t width = set.grid->width;
    Json examples = Json::array();
    for (int row = 0; row < set.rows; ++row) {
        Json example = {{"class", set.labels[row]}};
        if (!set.row_names.empty())
            example["name"] = set.row_names[row];
        for (int y = 0; y < set.grid->height; ++y)
            example["pixels"].push_back(pixel_row(set.row(row).subspan(y * width, width), path));
        examples.push_back(std::move(example));
    }
    Json document = new_document(character_format);
    if (set.placing == Placing::none) // so that the first release still opens it
        document["version"] = 1;
    document["name"] = set.name;
    document["width"] = set.grid->width;
    document["height"] = set.grid->height;
    write_preparation({set.placing}, document);
    document["classes"] = set.classes;
    document["examples"] = std::move(examples);
    save_document(document, path);
}

bool is_json(const Source& source, const ReadOptions& /*options*/) {
    const std::size_t first = source.bytes.find_first_not_of(" \t\r\n");
    return source.suffix == ".characters" || source.suffix == ".json" ||
           (first != std::string::npos && source.bytes[first] == '{');
}

Dataset read_character_set(const Source& source, const ReadOptions& /*options*/) {
    const Json document = parse_document(source);
    check_format(document, character_format, source.path);
    const JsonField file(document, source.path);
    const GridSize grid = file.grid();
    Dataset set{.name = file.has("name") ? file["name"].text() : "",
                .features = grid.pixels(),
                .grid = grid,
                .placing = read_preparation(file).placing,
                .classes = file["classes"].texts()};
    if (set.classes.empty())
        throw file["classes"].fault("should name at least one class");
    for (const JsonField& example : file["examples"].items()) {
        set.labels.push_back(example["class"].whole(0, std::ssize(set.classes) - 1));
        if (example.has("name")) {
            set.row_names.resize(set.rows);
            set.row_names.push_back(example["name"].text());
        }
        const std::vector<JsonField> rows = example["pixels"].items();
        if (std::ssize(rows) != grid.height)
            throw example["pixels"].fault(fmt::format("should have {} rows, not {}", grid.height, rows.size()));
        for (const JsonField& row : rows)
            append_pixel_row(row, grid.width, set.values);
        ++set.rows;
    }
    if (!set.row_names.empty())
        set.row_names.resize(set.rows);
    return set;
}

} // namespace neurarium
