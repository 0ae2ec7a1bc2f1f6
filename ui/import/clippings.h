// Turns whatever is pasted or dropped into a file or a folder, so that it is read like any other.
#pragma once

#include <QString>
#include <QTemporaryDir>

#include <optional>

class QMimeData;

namespace neurarium {

class Clippings {
public:
    static bool can_take(const QMimeData& clip);
    /// One file stays where it is, and several become a folder. Text and pictures last as long as this object.
    /// Throws an Error if there is nothing to read.
    QString path_for(const QMimeData& clip);

private:
    QString new_path(const QString& name);

    std::optional<QTemporaryDir> folder_;
    int count_ = 0;
};

} // namespace neurarium
