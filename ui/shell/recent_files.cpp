#include "ui/shell/recent_files.h"

#include <QDir>
#include <QFileInfo>
#include <QSettings>

namespace neurarium {
namespace {

constexpr int most_recent_files = 9;
constexpr const char* recent_key = "recent";

} // namespace

RecentFiles::RecentFiles(QWidget* parent) : QMenu(tr("Open &Recent"), parent) {
    connect(this, &QMenu::aboutToShow, this, &RecentFiles::fill);
}

void RecentFiles::keep_in(const QString& file) {
    file_ = file;
}

void RecentFiles::add(const QString& path) {
    if (const QFileInfo file(path); file.exists())
        added_.prepend(file.absoluteFilePath());
}

QStringList RecentFiles::paths() const {
    QStringList all = added_;
    if (!file_.isEmpty())
        all += QSettings(file_, QSettings::IniFormat).value(recent_key).toStringList();
    all.removeDuplicates();
    all.removeIf([](const QString& path) { return !QFileInfo::exists(path); }); // pasted data's files go, too
    return all.mid(0, most_recent_files);
}

void RecentFiles::store() {
    if (file_.isEmpty() || added_.isEmpty())
        return;
    QSettings(file_, QSettings::IniFormat).setValue(recent_key, paths());
    added_.clear();
}

void RecentFiles::fill() {
    clear();
    for (int number = 1; const QString& path : paths()) {
        const QFileInfo file(path);
        const QString folder =
            fontMetrics().elidedText(file.path(), Qt::ElideMiddle, 40 * fontMetrics().averageCharWidth());
        const QString text = (file.fileName() + " — " + folder).simplified().replace('&', "&&");
        addAction(QString("&%1  ").arg(number++) + text, this, [this, path] { emit chosen(path); });
    }
    if (isEmpty()) {
        addAction(tr("No recent files"))->setEnabled(false);
        return;
    }
    addSeparator();
    addAction(tr("&Clear This List"), this, [this] {
        added_.clear();
        if (!file_.isEmpty())
            QSettings(file_, QSettings::IniFormat).remove(recent_key);
    });
}

} // namespace neurarium
