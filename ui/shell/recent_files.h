// The files that were last opened or saved, as a menu.
#pragma once

#include <QMenu>

namespace neurarium {

class RecentFiles : public QMenu {
    Q_OBJECT
public:
    explicit RecentFiles(QWidget* parent);

    /// Until this is called, the list lasts only as long as the window.
    void keep_in(const QString& file);
    /// It writes nothing: opening a file never does.
    void add(const QString& path);
    /// Joins this window's files to those that other windows have stored.
    void store();

signals:
    void chosen(const QString& path);

private:
    QStringList paths() const;
    void fill();

    QString file_;
    QStringList added_; ///< since the last store(), newest first
};

} // namespace neurarium
