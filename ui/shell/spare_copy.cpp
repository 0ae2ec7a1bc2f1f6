#include "ui/shell/spare_copy.h"

#include "core/experiments/experiment_file.h"

#include <QDir>
#include <QElapsedTimer>
#include <QUuid>

namespace neurarium {

SpareCopy::SpareCopy(const QString& path) : path_(path), lock_(path + ".lock") {
    lock_.setStaleLockTime(0); // only its owner's end frees it, however long a lecture lasts
}

SpareCopy::SpareCopy(const QString& folder, const QString& lab_name)
    : SpareCopy(folder + '/' + lab_name + '-' + QUuid::createUuid().toString(QUuid::Id128) + '.' + experiment_suffix) {}

std::vector<std::unique_ptr<SpareCopy>> SpareCopy::left_behind(const QString& folder) {
    std::vector<std::unique_ptr<SpareCopy>> copies;
    for (const QFileInfo& file :
         QDir(folder).entryInfoList({QString("*.") + experiment_suffix}, QDir::Files, QDir::Time))
        if (std::unique_ptr<SpareCopy> copy(new SpareCopy(file.filePath()));
            copy->lock_.tryLock(0) && QFileInfo::exists(copy->path_))
            copies.push_back(std::move(copy));
    return copies;
}

QString SpareCopy::lab_name() const {
    return QFileInfo(path_).fileName().section('-', 0, 0);
}

QDateTime SpareCopy::time() const {
    return QFileInfo(path_).lastModified();
}

void SpareCopy::write(Experiment experiment) {
    const Background::Failed failed = [this](const Trouble& trouble) {
        failing_ = true;
        emit troubled(trouble);
    };
    if (!lock_.isLocked()) {
        const QString folder = QFileInfo(path_).path();
        QDir().mkpath(folder);
        if (!QFile::setPermissions(folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner) || !lock_.tryLock(0))
            return failed({tr("%1 cannot be written to.").arg(folder).toStdString()});
    }
    if (!writer_)
        writer_ = std::make_unique<Background>(nullptr);
    writer_->follow(
        [work = std::move(experiment), path = path_.toStdString()](const std::stop_token&) {
            QElapsedTimer clock;
            clock.start();
            save_experiment(work, path);
            return static_cast<int>(clock.elapsed());
        },
        [this](int taken) {
            milliseconds_ = taken;
            failing_ = false;
        },
        failed);
}

void SpareCopy::remove() {
    writer_.reset();
    if (!lock_.isLocked())
        return;
    const QFileInfo file(path_);
    QFile::remove(path_);
    for (const QString& unfinished : file.dir().entryList({file.fileName() + ".??????"}, QDir::Files))
        file.dir().remove(unfinished);
    lock_.unlock();
}

} // namespace neurarium
