// Takes a user's data from a file, a drop or the clipboard to a lab, by way of the preview.
#pragma once

#include "ui/import/clippings.h"
#include "ui/views/background.h"

#include <QPointer>

namespace neurarium {

class Banner;
class ImportDialog;
struct ReadOptions;

class Importer : public QObject {
    Q_OBJECT
public:
    /// The lab is named as for --lab, or is empty for the one on show.
    using Opener = std::function<void(const QString& lab, const QString& path, const ReadOptions& choices)>;

    Importer(QWidget* window, Opener opener);

    /// Reads in the background, with the banner offering to cancel, and then shows the preview. Nets and the CNN's own
    /// files have nothing to choose, and open at once.
    void preview(const QString& path, const QString& lab_on_show, Banner& banner);
    /// Opens it in the suggested lab without asking, and so without taking any guess at its columns.
    void open_unasked(const QString& path);

    Clippings& clippings() { return clippings_; }
    bool busy() const;

private:
    void end_reading();

    QWidget* window_;
    Opener opener_;
    Clippings clippings_;
    QPointer<Banner> banner_;
    QPointer<ImportDialog> dialog_;
    Background reader_{this};
};

} // namespace neurarium
