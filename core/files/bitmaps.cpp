// Pictures, text grids and folders of them, as patterns on one grid.
#include "core/data/centring.h"
#include "core/data/clouds.h"
#include "core/data/finding_ink.h"
#include "core/files/bulk.h"
#include "core/files/classes.h"
#include "core/files/drawings.h"
#include "core/files/limits.h"
#include "core/files/lining_up.h"
#include "core/files/photo.h"
#include "core/files/preparing.h"
#include "core/files/readers.h"
#include "core/files/text.h"
#include "core/support/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <filesystem>

namespace neurarium {
namespace {

namespace fs = std::filesystem;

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

/// A picture or a text grid, or empty for a file of another kind.
std::optional<Source> bitmap_file(const std::string& path) {
    const std::string suffix = suffix_of(path);
    if (names_a_picture(path))
        return load_source(path);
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
    return looks_like_grid(source.bytes) ? std::optional(std::move(source)) : std::nullopt;
}

/// One file's bitmaps: a picture, or each of its text grids.
struct FileBitmaps {
    std::vector<PictureViews> views;
    GridSize size;
    bool typed = false;
    bool light_on_dark = false;
};

FileBitmaps bitmaps_in(const Source& source, const ReadOptions& options, bool unprepared) {
    FileBitmaps found{.typed = !is_picture(source, options)};
    if (found.typed) {
        for (const Coverage& grid : grids_in(source, options.layout ? options.layout->grid : options.grid))
            found.views.push_back(views_of_ink(grid));
        found.size = found.views.front().ink.size;
    } else if (unprepared) {
        Drawing drawing = picture_drawing(source);
        found.size = drawing.coverage.size;
        found.light_on_dark = drawing.light_on_dark;
        found.views.push_back({std::move(drawing.coverage)});
    } else {
        ScaledPicture picture = scaled_picture(source, longest_searched_side);
        FoundInk ink = find_ink(picture.darkness);
        found.size = picture.own_size;
        found.light_on_dark = ink.light_on_dark;
        found.views.push_back({std::move(ink.ink), negative_of(std::move(picture.darkness)), ink.on_paper});
    }
    return found;
}

struct FileRows {
    std::vector<float> values;
    int rows = 0; ///< none for a file of another kind
    GridSize size;
    bool typed = false;
    bool light_on_dark = false;
    bool changed = false;
};

/// Files that become one set, each with the name of its class.
class BitmapFiles {
public:
    using Load = std::function<std::optional<Source>(const std::string& path)>;

    BitmapFiles(std::vector<std::string> paths, std::vector<std::string> classes, Load load, const ReadOptions& options)
        : paths_(std::move(paths)), classes_(std::move(classes)), load_(std::move(load)), options_(options) {}

    /// Empty if none of the files is a bitmap.
    std::optional<BitmapFormat> format() const {
        if (options_.layout && options_.layout->grid)
            return BitmapFormat::of(*options_.layout);
        if (options_.keep_shapes && options_.placing)
            return BitmapFormat::of_cnn(*options_.placing);
        ReadOptions choices = options_;
        choices.placing = options_.layout ? Placing::none : options_.placing; // that net takes pixels as they come
        std::vector<TrialPicture> some;
        bool typed = true;
        for (const int most : {most_trial_pictures, count()}) // bitmaps may be rare among the files
            if (some.empty())
                typed = try_some(spread_below(count(), most), some);
        if (some.empty())
            return std::nullopt;
        BitmapFormat format = format_for(some, typed, choices);
        format.shades = options_.layout ? options_.layout->shades : format.shades;
        return format;
    }

    /// Adds the files of other kinds to `skipped`.
    Dataset read(const BitmapFormat& format, std::vector<std::string>& skipped) const {
        Dataset data{.features = format.grid.pixels(), .grid = format.grid};
        data.placing = format.unchanged ? Placing::none : format.preparation.placing;
        const bool any_size = options_.grid || options_.keep_shapes || (options_.layout && options_.layout->grid);
        std::vector<std::string> classes;
        int light_on_dark = 0;
        int changed = 0;
        constexpr int at_once = 256;
        for (int first = 0; first < count(); first += at_once) {
            std::vector<FileRows> files(std::min(at_once, count() - first));
            check_size(paths_[first], data.rows + 1, data.features);
            for_each_file(std::ssize(files), [&](int index) { files[index] = rows_of(paths_[first + index], format); });
            for (int index = first; const FileRows& file : files) {
                const std::string& path = paths_[index];
                if (file.rows == 0)
                    skipped.push_back(path);
                else if (file.typed && file.size != format.grid && data.placing == Placing::none && !any_size)
                    throw file_error(path,
                                     fmt::format("this grid is {}, but the first is {}.", grid_text(file.size),
                                                 grid_text(format.grid)),
                                     "Give them all one size (--grid fits them to it).");
                check_size(path, data.rows += file.rows, data.features);
                data.values.insert(data.values.end(), file.values.begin(), file.values.end());
                for (int row = 1; row <= file.rows; ++row)
                    data.row_names.push_back(file.rows > 1 ? fmt::format("{}:{}", path, row) : path);
                classes.insert(classes.end(), file.rows, classes_[index++]);
                light_on_dark += file.light_on_dark && data.placing != Placing::whole ? 1 : 0;
                changed += file.changed ? file.rows : 0;
            }
        }
        if (light_on_dark > 0)
            data.notes.push_back(fmt::format("Read {} as light ink on dark paper.", counted(light_on_dark, "picture")));
        if (changed > 0 && !(format.for_cnn && is_centred_by_cnn(data.placing)))
            data.notes.push_back(format.note(changed));
        set_classes(data, [&](int row) { return classes[row]; });
        return data;
    }

private:
    int count() const { return static_cast<int>(paths_.size()); }

    void for_each_file(std::int64_t files, const std::function<void(int)>& work) const {
        constexpr std::int64_t steps_each = 50'000;
        in_parallel(files, steps_each, [&](std::int64_t index) {
            check_stop(options_.stop);
            work(static_cast<int>(index));
        });
    }

    /// Returns whether all were text grids.
    bool try_some(const std::vector<int>& files, std::vector<TrialPicture>& some) const {
        std::vector<std::vector<TrialPicture>> by_file(files.size());
        std::atomic<bool> typed = true;
        for_each_file(std::ssize(files), [&](int index) {
            const std::optional<Source> source = load_(paths_[files[index]]);
            if (!source)
                return;
            const FileBitmaps found = bitmaps_in(*source, options_, false);
            const int most = std::max(1, most_trial_pictures / count());
            for (const int row : spread_below(static_cast<int>(found.views.size()), most))
                by_file[index].emplace_back(found.views[row], classes_[files[index]]).size = found.size;
            if (!found.typed)
                typed = false;
        });
        for (const std::vector<TrialPicture>& pictures : by_file)
            some.insert(some.end(), pictures.begin(), pictures.end());
        return typed;
    }

    FileRows rows_of(const std::string& path, const BitmapFormat& format) const {
        const std::optional<Source> source = load_(path);
        if (!source)
            return {};
        const bool unprepared = format.preparation.placing == Placing::none;
        const FileBitmaps found = bitmaps_in(*source, options_, unprepared);
        const bool same_size = found.size == format.grid;
        const bool stands = unprepared || (found.typed && same_size && format.preparation.usual);
        const bool exact = same_size && (stands || format.unchanged || format.preparation.placing == Placing::fitted);
        FileRows file{{}, static_cast<int>(found.views.size()), found.size, found.typed, found.light_on_dark, !exact};
        check_size(path, file.rows, format.grid.pixels());
        for (const PictureViews& picture : found.views)
            if (stands)
                format.append_unprepared(picture.ink, file.values);
            else
                format.append(picture, file.values);
        return file;
    }

    std::vector<std::string> paths_;
    std::vector<std::string> classes_;
    Load load_;
    const ReadOptions& options_;
};

/// A picture that is only looked at keeps its size, unless it is huge.
std::optional<BitmapFormat> format_to_inspect(const Source& source, const ReadOptions& options) {
    if (options.use != Use::inspecting || options.layout || options.grid || options.keep_shapes || options.placing ||
        !is_picture(source, options))
        return std::nullopt;
    const ScaledPicture picture = scaled_picture(source, longest_searched_side);
    const GridSize grid = picture.own_size.pixels() > most_features ? picture.darkness.size : picture.own_size;
    return BitmapFormat{.grid = grid, .preparation = {Placing::uncropped, false}, .unchanged = true};
}

} // namespace

Dataset read_bitmap(const Source& source, const ReadOptions& options) {
    if (options.use == Use::points)
        return inked_points(is_picture(source, options) ? picture_drawing(source).coverage : grids_in(source).front(),
                            source.path, options.seed);
    const BitmapFiles file(
        {source.path}, {class_in_name(source.path)}, [&](const std::string&) { return source; }, options);
    const std::optional<BitmapFormat> as_it_is = format_to_inspect(source, options);
    std::vector<std::string> skipped;
    Dataset data = file.read(as_it_is ? *as_it_is : file.format().value_or(BitmapFormat{}), skipped);
    const bool named = options.layout && std::ranges::count(options.layout->classes, data.classes.front()) > 0 &&
                       options.layout->classes.size() != static_cast<std::size_t>(data.rows);
    if (data.rows > 1 && !named && options.labels_file.empty()) {
        set_classes(data, [](int row) { return std::to_string(row + 1); });
        if (options.use != Use::classifying)
            data.notes.push_back(fmt::format("Each of the {} patterns is a class, named by its number.", data.rows));
    }
    return data;
}

Dataset read_folder(const std::string& folder, const ReadOptions& options) {
    std::vector<std::string> paths;
    std::vector<std::string> classes;
    for (const fs::path& file : files_under(folder)) {
        const fs::path inside = file.lexically_relative(folder);
        paths.push_back(file.string());
        classes.push_back(
            normal_name(inside.has_parent_path() ? inside.parent_path().filename().string() : class_in_name(file)));
    }
    const BitmapFiles files(std::move(paths), std::move(classes), bitmap_file, options);
    const std::optional<BitmapFormat> format = files.format();
    std::vector<std::string> skipped;
    Dataset data = format ? files.read(*format, skipped) : Dataset();
    if (data.rows == 0)
        throw file_error(folder, "this folder holds no pictures or text grids.", "To read a table, name its file.");
    for (std::string& path : skipped)
        path = fs::path(path).lexically_relative(folder).string();
    if (!skipped.empty())
        data.notes.push_back(
            fmt::format("Skipped {} of another kind: {}.", counted(std::ssize(skipped), "file"), listed(skipped)));
    return data;
}

} // namespace neurarium
