#include "ui/import/importer.h"

#include "core/files/source.h"
#include "core/models/cnn_files.h"
#include "ui/import/import_dialog.h"
#include "ui/views/banner.h"
#include "ui/views/numbers.h"

#include <QFileInfo>

namespace neurarium {
namespace {

constexpr const char* import_topic = "import";

} // namespace

Importer::Importer(QWidget* window, Opener opener) : QObject(window), window_(window), opener_(std::move(opener)) {}

void Importer::preview(const QString& path, const QString& lab_on_show, Banner& banner) {
    end_reading();
    if (suffix_of(path.toStdString()) == ".json")
        return opener_({}, path, {});
    banner_ = &banner;
    banner.inform(tr("Reading %1…").arg(QFileInfo(path).fileName()), {}, {{tr("Cancel"), [this] { end_reading(); }}},
                  import_topic);
    reader_.start(
        [source = path.toStdString()](const std::stop_token& stop) -> std::optional<Preview> {
            if (kind_of_cnn_file(source) != CnnFile::neither)
                return std::nullopt;
            return preview_of(source, {.stop = stop});
        },
        [this, path, lab_on_show](std::optional<Preview> found) {
            end_reading();
            if (!found)
                return opener_(text_of(lab_id(DataLab::cnn)), path, {});
            auto* dialog = new ImportDialog(window_, path, std::move(*found), lab_on_show);
            dialog_ = dialog;
            dialog->setAttribute(Qt::WA_DeleteOnClose);
            connect(dialog, &QDialog::accepted, this, [this, dialog, path] {
                opener_(text_of(lab_id(dialog->lab())), path, choices_for(dialog->lab(), dialog->preview()));
            });
            dialog->open();
        },
        [this, path](const Trouble& trouble) {
            if (banner_)
                banner_->warn(without_folder(trouble, path), {}, import_topic);
        });
}

void Importer::open_unasked(const QString& path) {
    end_reading();
    const auto open_in = [this, path](DataLab lab) { opener_(text_of(lab_id(lab)), path, {}); };
    reader_.start(
        [source = path.toStdString()](const std::stop_token& stop) {
            return kind_of_cnn_file(source) != CnnFile::neither ? DataLab::cnn
                                                                : suggested_lab(preview_of(source, {.stop = stop}));
        },
        open_in, [open_in](const Trouble&) { open_in(DataLab::gas); }); // which reads it as points, or says why not
}

bool Importer::busy() const {
    return reader_.busy() || (dialog_ && dialog_->busy());
}

void Importer::end_reading() {
    reader_.cancel();
    if (banner_)
        banner_->withdraw(import_topic);
}

} // namespace neurarium
