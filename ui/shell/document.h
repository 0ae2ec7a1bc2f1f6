// One lab's work as the user thinks of it: the file that it is kept in, and whether that is up to date.
#pragma once

#include "ui/shell/spare_copy.h"

#include <QTimer>

namespace neurarium {

class Lab;

class Document : public QObject {
    Q_OBJECT
public:
    /// With an empty `spare_folder` nothing is kept against a crash.
    Document(Lab& lab, QString name, QString title, QString spare_folder);

    Lab& lab() const { return lab_; }
    const QString& lab_name() const { return name_; }
    /// For the window, with Qt's place for the modified mark.
    QString title() const;
    /// As a sentence; empty if nothing would be lost. Merely running a lab that has no file loses nothing.
    QString unsaved_work() const;
    bool saving() const { return saver_.busy(); }

    /// Each calls `then` once the file is whole. The first asks where only if there is no file yet.
    void save(const std::function<void()>& then = {});
    void save_as(const std::function<void()>& then = {});

    /// These ask nothing, and throw as Lab::restore() does.
    void take(const Experiment& experiment, const QString& path);
    void take_recovered(const Experiment& experiment, std::unique_ptr<SpareCopy> copy);

    void keep_spares_in(const QString& folder) { spare_folder_ = folder; }
    void drop_spare();

signals:
    /// The title or the unsaved work may have changed, or saving has ended.
    void changed();
    void saved(const QString& path);

private:
    void save_to(const QString& path, const std::function<void()>& then);
    void note_edit();
    void write_spare();
    void adopt(std::unique_ptr<SpareCopy> copy);

    Lab& lab_;
    QString name_;
    QString title_;
    QString path_;
    bool recovered_ = false;
    std::uint64_t changes_ = 0; ///< of any kind
    std::uint64_t saved_changes_ = 0;
    std::uint64_t edits_ = 0; ///< that can be undone, as all drawing can

    QString spare_folder_;
    std::unique_ptr<SpareCopy> spare_;
    QTimer spare_timer_;
    Background saver_{this};
};

} // namespace neurarium
