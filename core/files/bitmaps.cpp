// Pictures, text grids and folders of them, as patterns on one grid.
#include "core/data/centring.h"
#include "core/data/clouds.h"
#include "core/data/shading.h"
#include "core/files/classes.h"
#include "core/files/drawings.h"
#include "core/files/limits.h"
#include "core/files/lining_up.h"
#include "core/files/readers.h"
#include "core/files/text.h"
#include "core/support/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace neurarium {
namespace {

namespace fs = std::filesystem;

/// For pictures that have no useful size in common.
constexpr GridSize fallback_grid{16, 16};
/// Finer than the CNN's softened view of a picture.
constexpr GridSize shape_keeping_grid{64, 64};

std::optional<GridSize> grid_asked_for(const ReadOptions& options) {
    if (options.keep_shapes)
        return shape_keeping_grid;
    return options.layout && options.layout->grid ? options.layout->grid : options.grid;
}

/// Collects drawings on one grid: the one asked for, else that of the first.
class BitmapSet {
public:
    BitmapSet(const ReadOptions& options, std::optional<GridSize> grid)
        : shades_(options.layout ? options.layout->shades : Range{}), fits_(grid.has_value()),
          keep_shapes_(options.keep_shapes),
          most_pixels_(options.use == Use::training && !options.layout ? 128 * 128 : most_features) {
        data_.grid = grid;
    }

    /// False, if no grid was asked for, for a drawing that is huge or differs in size from the first.
    bool add(const Drawing& drawing, const std::string& path) {
        const Coverage& picture = drawing.coverage;
        const GridSize grid = data_.grid.value_or(picture.size);
        if (!fits_ && (picture.size != grid || grid.pixels() > most_pixels_))
            return false;
        check_size(path, data_.rows + 1, grid.pixels());
        data_.grid = grid;
        data_.features = grid.pixels();
        ++data_.rows;
        data_.row_names.push_back(path);
        light_on_dark_ += drawing.light_on_dark ? 1 : 0;
        fitted_ += picture.size != grid && !keep_shapes_ ? 1 : 0;
        if (keep_shapes_)
            append_bitmap(crop_to_square(without_shading(picture), grid.width), grid, {0, 1}, data_.values);
        else
            append_bitmap(picture, grid, shades_, data_.values);
        return true;
    }

    const Dataset& data() const { return data_; }

    Dataset finish() {
        if (light_on_dark_ > 0)
            data_.notes.push_back(
                fmt::format("Read {} as light ink on dark paper.", counted(light_on_dark_, "picture")));
        if (fitted_ > 0 && data_.grid)
            data_.notes.push_back(fitting_note(fitted_, *data_.grid));
        return std::move(data_);
    }

private:
    Range shades_;
    bool fits_;
    bool keep_shapes_;
    std::int64_t most_pixels_;
    int light_on_dark_ = 0;
    int fitted_ = 0;
    Dataset data_;
};

Dataset inked_points(const Coverage& picture, const std::string& path, std::uint64_t seed) {
    Dataset data = points_from_ink(picture, 200'000, seed);
    data.notes = {"The darker the ink, the denser the points."};
    if (data.rows == 0)
        throw file_error(path, "the picture is blank, so it has no points.");
    return data;
}

/// "7_31" is a 7, and "A2" an A.
std::string class_in_name(const fs::path& file) {
    const std::string stem = file.stem().string();
    if (const std::size_t bar = stem.find('_'); bar != std::string::npos && bar > 0)
        return stem.substr(0, bar);
    const std::size_t last = stem.find_last_not_of("0123456789");
    return last == std::string::npos ? stem : std::string(trimmed(stem.substr(0, last + 1)));
}

std::vector<fs::path> files_under(const std::string& folder) {
    std::vector<fs::path> files;
    try {
        for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
            const std::string name = entry->path().filename().string();
            if (name.starts_with('.') || name == "__MACOSX")
                entry.disable_recursion_pending();
            else if (entry->is_regular_file() || entry->is_symlink())
                files.push_back(entry->path());
        }
    } catch (const fs::filesystem_error& error) {
        throw file_error(folder, fmt::format("cannot read all of this folder ({}).", error.code().message()));
    }
    std::ranges::sort(files);
    return files;
}

/// Empty for a file of another kind.
std::optional<Drawing> drawing_in(const std::string& path) {
    const std::string suffix = suffix_of(path);
    if (has_picture_suffix(suffix))
        return picture_drawing(load_source(path));
    std::error_code unknown_size;
    if (suffix == ".csv" || suffix == ".tsv" || fs::file_size(path, unknown_size) > 8 * most_features)
        return std::nullopt;
    Source source;
    try {
        source = load_source(path);
        decode_text(source);
    } catch (const Error&) {
        if (suffix == ".txt")
            throw;
        return std::nullopt;
    }
    return looks_like_grid(source.bytes) ? std::optional(grid_drawing(source)) : std::nullopt;
}

Dataset read_files(const std::string& folder, const std::vector<fs::path>& files, const ReadOptions& options,
                   std::optional<GridSize> grid) {
    BitmapSet set(options, grid);
    std::vector<std::string> classes;
    std::vector<std::string> skipped;
    for (const fs::path& file : files) {
        check_stop(options.stop);
        const fs::path inside = file.lexically_relative(folder);
        const auto drawing = drawing_in(file.string());
        if (!drawing) {
            skipped.push_back(inside.string());
        } else if (set.add(*drawing, file.string())) {
            classes.push_back(inside.has_parent_path() ? inside.parent_path().filename().string()
                                                       : class_in_name(file));
        } else if (has_picture_suffix(suffix_of(file.string())) || set.data().rows == 0) {
            return read_files(folder, files, options, fallback_grid);
        } else {
            throw file_error(file.string(),
                             fmt::format("this grid is {}, but {} is {}.", grid_text(drawing->coverage.size),
                                         set.data().row_names.front(), grid_text(set.data().grid.value_or(GridSize{}))),
                             "Give them all one size (--grid fits them to it).");
        }
    }
    Dataset data = set.finish();
    if (data.rows == 0)
        throw file_error(folder, "this folder holds no pictures or text grids.", "To read a table, name its file.");
    if (!skipped.empty())
        data.notes.push_back(
            fmt::format("Skipped {} of another kind: {}.", counted(std::ssize(skipped), "file"), listed(skipped)));
    set_classes(data, [&](int row) { return normal_name(classes[row]); });
    return data;
}

} // namespace

bool is_picture(const Source& source, const ReadOptions& /*options*/) {
    return has_picture_suffix(source.suffix) || source.bytes.starts_with("\x89PNG");
}

bool is_text_grid(const Source& source, const ReadOptions& options) {
    if (source.suffix == ".csv" || source.suffix == ".tsv" || source.suffix == ".xyz" || options.outputs > 0 ||
        !options.label.empty() || !options.labels_file.empty() || !looks_like_grid(source.bytes))
        return false;
    if (options.as_bitmap)
        return *options.as_bitmap;
    // Digits with gaps between them are a table too, and are read as one where a single bitmap would be of no use.
    Records records(source.bytes, {source.bytes.find(',') == std::string::npos ? ' ' : ','});
    if (!records.next() || !plain_number(records.cells().front()))
        return true;
    const std::int64_t width = std::ssize(records.cells());
    if (width == 1)
        return records.cells().front().size() > 2;
    if (options.use == Use::classifying && options.layout)
        return options.layout->grid ? width < options.layout->features
                                    : grid_drawing(source).coverage.size.pixels() == options.layout->features &&
                                          width < options.layout->features;
    return options.use == Use::inspecting && !(options.grid && width >= options.grid->pixels());
}

Dataset read_bitmap(const Source& source, const ReadOptions& options) {
    const Drawing drawing = is_picture(source, options) ? picture_drawing(source) : grid_drawing(source);
    if (options.use == Use::points)
        return inked_points(drawing.coverage, source.path, options.seed);
    BitmapSet set(options, grid_asked_for(options));
    if (!set.add(drawing, source.path)) {
        set = BitmapSet(options, fallback_grid);
        set.add(drawing, source.path);
    }
    Dataset data = set.finish();
    set_classes(data, [&](int) { return class_in_name(source.path); });
    return data;
}

Dataset read_folder(const std::string& folder, const ReadOptions& options) {
    return read_files(folder, files_under(folder), options, grid_asked_for(options));
}

} // namespace neurarium
