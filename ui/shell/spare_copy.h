// A copy of one lab's unsaved work that outlives a crash. Its window holds a lock on it, so a copy whose lock can be
// taken was left behind, and no two windows ever use the same one.
#pragma once

#include "ui/views/background.h"

#include <QDateTime>
#include <QLockFile>

#include <vector>

namespace neurarium {

struct Experiment;

class SpareCopy : public QObject {
    Q_OBJECT
public:
    /// A new one, which touches no file before it is written.
    SpareCopy(const QString& folder, const QString& lab_name);

    /// Those of windows that are no more, newest first. Each stays locked for as long as it is kept.
    static std::vector<std::unique_ptr<SpareCopy>> left_behind(const QString& folder);

    QString path() const { return path_; }
    QString lab_name() const;
    QDateTime time() const;

    /// Away from the window's thread.
    void write(Experiment experiment);
    /// It waits for any writing.
    void remove();
    bool busy() const { return writer_ && writer_->busy(); }
    /// Whether the file holds what was last written.
    bool whole() const { return !busy() && !failing_; }
    /// How long the last writing took.
    int milliseconds() const { return milliseconds_; }

signals:
    /// At each failure.
    void troubled(const neurarium::Trouble& trouble);

private:
    explicit SpareCopy(const QString& path);

    QString path_;
    QLockFile lock_;
    int milliseconds_ = 0;
    bool failing_ = false;
    std::unique_ptr<Background> writer_; ///< last, so that it ends while the lock is held
};

} // namespace neurarium
