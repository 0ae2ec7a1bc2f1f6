#include "ui/shell/document.h"

#include "core/experiments/experiment_file.h"
#include "ui/labs/lab.h"
#include "ui/views/banner.h"

#include <QFileDialog>
#include <QFileInfo>
#include <QUndoStack>

namespace neurarium {
namespace {

constexpr const char* saving_topic = "saving";
constexpr int spare_milliseconds = 1000;
/// Data this large came from a file, and is not copied again for the sake of a changed setting.
constexpr std::size_t most_values_to_spare = 5'000'000;

} // namespace

Document::Document(Lab& lab, QString name, QString title, QString spare_folder)
    : lab_(lab), name_(std::move(name)), title_(std::move(title)), spare_folder_(std::move(spare_folder)) {
    connect(&lab, &Lab::changed, this, [this] {
        ++changes_;
        emit changed();
    });
    connect(lab.undo_stack(), &QUndoStack::indexChanged, this, &Document::note_edit);
    connect(&lab, &Lab::save_wanted, this, &Document::save);
    connect(&lab, &Lab::exported, this, &Document::changed);
    connect(&lab, &Lab::restored, this, [this] { // whoever did that, this is no longer the file's work
        path_.clear();
        recovered_ = false;
        saved_changes_ = ++changes_;
        drop_spare();
        emit changed();
    });
    spare_timer_.setSingleShot(true);
    connect(&spare_timer_, &QTimer::timeout, this, &Document::write_spare);
}

QString Document::title() const {
    const QString file = QFileInfo(path_).fileName().replace("[*]", "[*][*]");
    return path_.isEmpty() ? tr("%1[*] – Neurarium").arg(title_) : tr("%1[*] – %2 – Neurarium").arg(file, title_);
}

QString Document::unsaved_work() const {
    if (QString edits = lab_.unsaved_edits(); !edits.isEmpty())
        return edits;
    if (recovered_)
        return tr("The work that was recovered is not saved.");
    return !path_.isEmpty() && changes_ != saved_changes_
               ? tr("Your changes to “%1” are not saved.").arg(QFileInfo(path_).fileName())
               : QString();
}

void Document::save(const std::function<void()>& then) {
    path_.isEmpty() ? save_as(then) : save_to(path_, then);
}

void Document::save_as(const std::function<void()>& then) {
    const QString suffix = QString(".") + experiment_suffix;
    QFileDialog* dialog = make_file_dialog(&lab_, tr("Save the experiment"), tr("Experiments (*%1)").arg(suffix));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(experiment_suffix);
    dialog->selectFile(path_.isEmpty() ? name_ + suffix : path_);
    connect(dialog, &QFileDialog::fileSelected, this, [this, suffix, then](const QString& chosen) {
        // The dialog takes "rate 0.5" to have a suffix already, and so has not asked about replacing the real name.
        const QString path = names_an_experiment(chosen.toStdString()) ? chosen : chosen + suffix;
        if (path == chosen || !QFileInfo::exists(path))
            return save_to(path, then);
        lab_.banner()->warn({tr("%1 already exists.").arg(path).toStdString()},
                            {{tr("Cancel"), [] {}}, {tr("Replace it"), [this, path, then] { save_to(path, then); }}});
    });
    dialog->open();
}

void Document::save_to(const QString& path, const std::function<void()>& then) {
    Experiment experiment;
    const auto failed = [this, then](const Trouble& trouble) {
        lab_.banner()->warn(trouble, {{tr("Save elsewhere…"), [this, then] { save_as(then); }}}, saving_topic);
        emit changed();
    };
    try {
        experiment = lab_.capture();
    } catch (const std::exception& exception) {
        return failed(trouble_from(exception));
    }
    saver_.follow(
        [work = std::move(experiment), file = path.toStdString()](const std::stop_token&) {
            save_experiment(work, file);
            return true;
        },
        [this, path, then, changes = changes_, edits = edits_](bool) {
            lab_.banner()->withdraw(saving_topic);
            const bool whole = edits == edits_; // the user may have drawn on, or opened another, meanwhile
            if (changes >= saved_changes_) {
                path_ = path;
                saved_changes_ = changes;
                recovered_ = false;
            }
            if (whole) {
                lab_.mark_saved();
                drop_spare();
            }
            emit saved(path);
            emit changed();
            if (whole && then)
                then();
        },
        failed);
}

void Document::take(const Experiment& experiment, const QString& path) {
    lab_.restore(experiment);
    path_ = path;
    emit changed();
}

void Document::take_recovered(const Experiment& experiment, std::unique_ptr<SpareCopy> copy) {
    lab_.restore(experiment);
    recovered_ = true;
    adopt(std::move(copy));
    emit changed();
}

void Document::drop_spare() {
    spare_timer_.stop();
    if (spare_)
        spare_->remove();
}

void Document::note_edit() {
    ++edits_;
    // A large copy waits longer, so that writing it never takes more than a twentieth of the time.
    if (!spare_folder_.isEmpty() && !spare_timer_.isActive())
        spare_timer_.start(std::max(spare_milliseconds, spare_ ? 20 * spare_->milliseconds() : 0));
}

void Document::write_spare() {
    Experiment experiment = lab_.capture();
    const auto large = [](const LabData& data) {
        return (data.set && data.set->values.size() > most_values_to_spare) ||
               (data.table && data.table->values.size() > most_values_to_spare);
    };
    if (lab_.unsaved_edits().isEmpty() && std::ranges::any_of(experiment.data, large))
        return;
    if (!spare_)
        adopt(std::make_unique<SpareCopy>(spare_folder_, name_));
    spare_->write(std::move(experiment));
}

void Document::adopt(std::unique_ptr<SpareCopy> copy) {
    spare_ = std::move(copy);
    connect(spare_.get(), &SpareCopy::troubled, this, [this](const Trouble& trouble) {
        lab_.banner()->inform(tr("This work could not be recovered after a crash, so save it often."),
                              QString::fromStdString(trouble.message));
    });
}

} // namespace neurarium
