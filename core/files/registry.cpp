#include "core/files/registry.h"

#include "core/data/builtin.h"
#include "core/files/classes.h"
#include "core/files/lining_up.h"
#include "core/files/preparing.h"
#include "core/files/readers.h"
#include "core/files/table_data.h"
#include "core/files/text.h"
#include "core/support/words.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <variant>

namespace neurarium {
namespace {

enum class Form { bytes, text, lines };

struct Reader {
    std::string_view title;
    std::string_view patterns;
    Form form;
    bool (*claims)(const Source&, const ReadOptions&);
    std::variant<Table (*)(const Source&, const ReadOptions&), Dataset (*)(const Source&, const ReadOptions&)> read;
};

/// The first to claim a file reads it. They are in the order of their forms.
constexpr std::array readers{
    Reader{"Pictures", "*.png *.bmp *.jpg *.jpeg *.jfif *.gif *.pbm *.pgm *.ppm *.tif *.tiff *.webp", Form::bytes,
           is_picture, read_bitmap},
    Reader{"IDX", "*-ubyte *-ubyte.gz *.idx *.idx3-ubyte", Form::bytes, is_idx, read_idx},
    Reader{"PLY", "*.ply", Form::bytes, is_ply, read_ply},
    Reader{"Character sets", "*.characters", Form::text, is_json, read_character_set},
    Reader{"ARFF", "*.arff", Form::lines, is_arff, read_arff},
    Reader{"FANN", "*.train *.test", Form::lines, is_fann, read_fann},
    Reader{"Text grids", "*.txt", Form::lines, is_text_grid, read_bitmap},
    Reader{"Tables", "*.csv *.tsv *.txt *.data *.dat *.xyz *.csv.gz", Form::lines,
           [](const Source&, const ReadOptions&) { return true; }, read_delimited},
};

std::variant<Table, Dataset> read_file(const std::string& path, const ReadOptions& options) {
    Source source = load_source(path, options.stop);
    Form form = Form::bytes;
    const Reader& reader = *std::ranges::find_if(readers, [&](const Reader& candidate) {
        if (form == Form::bytes && candidate.form != form)
            decode_text(source);
        if (form == Form::text && candidate.form != form)
            check_line_lengths(source);
        form = candidate.form;
        return candidate.claims(source, options);
    });
    auto found =
        std::visit([&](auto read) { return std::variant<Table, Dataset>(read(source, options)); }, reader.read);
    if (auto* table = std::get_if<Table>(&found))
        table->survey();
    return found;
}

void line_up(Dataset& data, const Layout& layout, Use use, const std::string& source) {
    if (data.features != layout.features && !(data.grid && layout.grid))
        throw file_error(source,
                         fmt::format("it has {}, but the net has {}.",
                                     counted(data.features, data.grid ? "pixel" : "feature"),
                                     counted(layout.features, "input")),
                         data.grid ? "Only a net that was trained with a grid (--grid) can fit pictures."
                                   : "Give it the same columns as the training data.");
    const bool same_table = !data.grid && layout.table.width > 0; // then its values need no converting
    if (layout.grid)
        line_up_bitmaps(data, layout, same_table, source);
    apply_scaling(data, layout.scaling);
    if (use == Use::classifying) {
        data.classes.clear();
        data.labels.clear();
    } else if (data.outputs != layout.outputs) {
        const auto answers = [](int outputs) { return outputs > 0 ? counted(outputs, "numeric target") : "classes"; };
        throw file_error(
            source, fmt::format("it has {}, but the net learnt {}.", answers(data.outputs), answers(layout.outputs)));
    } else {
        if (!data.classes.empty() && std::ranges::find_first_of(data.classes, layout.classes) == data.classes.end())
            throw file_error(source, fmt::format("the net learnt none of its classes ({}).", listed(data.classes)),
                             fmt::format("The net's classes are {}.", listed(layout.classes)));
        follow_classes(data, layout.classes);
    }
}

} // namespace

std::variant<Table, Dataset> read_anything(const std::string& source, const ReadOptions& options) {
    constexpr std::string_view builtin = "builtin:";
    if (source.starts_with(builtin)) {
        if (auto data = builtin_data(source.substr(builtin.size()), options.seed))
            return std::move(*data);
        throw file_error(source, "no built-in data has that name.",
                         fmt::format("The names are {}.", fmt::join(builtin_names(), ", ")));
    }
    if (std::error_code unreadable; std::filesystem::is_directory(source, unreadable))
        return read_folder(source, options);
    return read_file(source, options);
}

Reading patterns_in(std::variant<Table, Dataset> found, const std::string& source, const ReadOptions& options) {
    Reading reading;
    if (auto* table = std::get_if<Table>(&found))
        reading = table_data(std::move(*table), options);
    else
        reading.data = std::get<Dataset>(std::move(found));

    Dataset& data = reading.data;
    if (reading.roles.width == 0 && !options.layout &&
        (!options.label.empty() || !options.columns.empty() ||
         (options.outputs > 0 && options.outputs != data.outputs)))
        throw file_error(source, "this is not a table, so it has no columns to choose from.",
                         "Leave out the choice of columns (--label, --outputs, --columns).");
    if (data.name.empty())
        data.name = (std::filesystem::path(source) / "").parent_path().filename().string();
    if (!options.labels_file.empty()) {
        data.outputs = 0;
        data.targets.clear();
        read_classes(data, options.labels_file);
    }
    if (options.use == Use::training && data.classes.empty() && data.outputs == 0)
        throw file_error(source, "the rows have no classes or targets.",
                         options.layout ? "Add a column or a file of classes (--test-labels)."
                                        : "Add a column or a file of classes (--labels).");
    const bool inked_points = options.use == Use::points && reading.roles.width == 0 && !data.grid;
    if (!options.layout && !inked_points)
        prepare_bitmaps(data, options, source);
    return reading;
}

Dataset read_data(const std::string& source, const ReadOptions& options) {
    Dataset data = patterns_in(read_anything(source, options), source, options).data;
    if (options.layout)
        line_up(data, *options.layout, options.use, source);
    else if (options.use == Use::training)
        apply_scaling(data, {});
    return data;
}

TrainingData read_training_data(const std::string& source, ReadOptions options, Scale scale) {
    options.use = Use::training;
    options.layout.reset();
    auto [data, roles] = patterns_in(read_anything(source, options), source, options);
    Layout layout = layout_of(data);
    layout.table = std::move(roles);
    const bool large =
        !data.origin.empty() || std::ranges::any_of(data.values, [](float value) { return std::abs(value) > 1; });
    if (scale == Scale::standard || (scale == Scale::automatic && large)) {
        layout.scaling = standard_scaling(data);
        data.notes.emplace_back("The features are standardised, each to mean 0 and deviation 1.");
    }
    apply_scaling(data, layout.scaling);
    return {std::move(data), std::move(layout)};
}

std::string open_filter(Use use) {
    std::vector<std::string_view> patterns;
    std::string kinds;
    for (const Reader& reader : readers) {
        if (reader.claims == (use == Use::points ? is_json : is_ply))
            continue;
        patterns.push_back(reader.patterns);
        kinds += fmt::format(";;{} ({})", reader.title, reader.patterns);
    }
    return fmt::format("All data ({}){};;All files (*)", fmt::join(patterns, " "), kinds);
}

} // namespace neurarium
