// How the Gas lab takes a file's rows, colours or ink as its points.
#include "core/files/photo.h"
#include "core/files/registry.h"
#include "ui/labs/gas/gas_lab.h"
#include "ui/labs/notes.h"
#include "ui/views/banner.h"
#include "ui/views/numbers.h"

#include <QFileInfo>

namespace neurarium {

QString GasLab::file_filter() const {
    return text_of(open_filter(Use::points));
}

void GasLab::import_file(const QString& path, const ReadOptions& choices) {
    read_points(path, choices, {});
}

void GasLab::read_points(const QString& path, const ReadOptions& choices, std::optional<bool> as_colours) {
    const QString name = QFileInfo(path).fileName();
    const bool picture = names_a_picture(path.toStdString());
    const Offer cancel{tr("Cancel"), [this] { reader_.cancel(); }};
    banner()->inform(tr("Reading %1…").arg(name), {}, {cancel}, file_topic);
    ReadOptions options = choices;
    options.use = Use::points;
    options.seed = jobs().front().seed;
    reader_.start(
        [source = path.toStdString(), picture, as_colours, options](const std::stop_token& stop) mutable {
            if (picture && as_colours.value_or(true))
                if (Photo photo = read_photo(source); as_colours || is_colourful(photo.colours))
                    return std::pair(std::move(photo.colours), std::optional(photo.size));
            options.stop = stop;
            return std::pair(read_data(source, options), std::optional<GridSize>());
        },
        [this, path, choices, name, picture](std::pair<Dataset, std::optional<GridSize>> read) {
            banner()->withdraw(file_topic);
            if (!path.startsWith("builtin:"))
                read.first.name = name.toStdString();
            const bool colours = read.second.has_value();
            const SharedPoints points = shelf_.adopt_file(std::move(read.first), read.second);
            use_own_points(points);
            const Offer other{colours ? tr("Use its ink") : tr("Use its colours"),
                              [this, path, choices, colours] { read_points(path, choices, !colours); }};
            const std::vector<Offer> offers = picture ? std::vector{other} : std::vector<Offer>();
            if (points_ == points && (!offers.empty() || !points->notes.empty()))
                banner()->inform(tr("Opened %1.").arg(name),
                                 colours ? tr("Each pixel's colour is a point.") : notes_text(points->notes), offers,
                                 file_topic);
        },
        [this](const Trouble& trouble) { banner()->warn(trouble, {}, file_topic); });
}

} // namespace neurarium
