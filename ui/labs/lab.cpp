#include "ui/labs/lab.h"

#include "core/experiments/experiment_file.h"
#include "core/files/registry.h"
#include "core/files/saving.h"
#include "ui/views/numbers.h"
#include "ui/views/parts.h"
#include "ui/views/settings_panel.h"

#include <QBuffer>
#include <QEvent>
#include <QFileDialog>
#include <QMenu>
#include <QScopedValueRollback>
#include <QUndoStack>

#include <algorithm>

namespace neurarium {
namespace {

class DoneChange : public QUndoCommand {
public:
    DoneChange(const QString& what, std::function<void()> undo, std::function<void()> redo, std::optional<int> gesture)
        : QUndoCommand(what), undo_(std::move(undo)), redo_(std::move(redo)), gesture_(gesture) {}

    void undo() override { undo_(); }
    void redo() override {
        if (std::exchange(pushed_, true))
            redo_();
    }
    int id() const override { return gesture_ ? 0 : -1; }
    bool mergeWith(const QUndoCommand* command) override {
        const auto* next = static_cast<const DoneChange*>(command);
        if (next->text() != text() || next->gesture_ != gesture_)
            return false;
        redo_ = next->redo_;
        return true;
    }

private:
    std::function<void()> undo_;
    std::function<void()> redo_;
    std::optional<int> gesture_;
    bool pushed_ = false;
};

} // namespace

Lab::Lab(DeviceHub& devices)
    : devices_(devices), opener_([this](const QString& path) { open_file(path); }), undo_stack_(new QUndoStack(this)),
      exports_(new QMenu(tr("&Export"), this)), banner_(new Banner), tool_bar_(make_row()), middle_(make_row(0)),
      page_(make_column(card_gap, {card_gap, card_gap, card_gap, card_gap})), status_(make_label({}, Text::caption)),
      aside_(make_label({}, Text::caption)) {
    setFocusPolicy(Qt::ClickFocus);
    connect(undo_stack_, &QUndoStack::indexChanged, this, [this] { note_change(); });
    picture_export_ = export_action(tr("Picture of this lab…"), "neurarium.png",
                                    [this](const std::string& path) { save_picture(*this, path); });
    exports_->addAction(picture_export_);
    QPushButton* export_button = make_button(tr("Export"), tr("Save results or a picture"));
    export_button->setMenu(exports_);

    auto* tools = make_row(0.55, {1.15, 0.75, 1.15, 0.75});
    tools->addLayout(tool_bar_, 1);
    tools->addWidget(export_button);
    page_->addWidget(banner_);
    page_->addWidget(cards_, 1);
    middle_->addWidget(make_frame("page", page_), 1);
    auto* status = make_row(1, {1.15, 0.35, 1.15, 0.4});
    status_->setMinimumWidth(1);
    aside_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    aside_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    status->addWidget(status_);
    status->addWidget(aside_, 1);

    auto* column = make_column(0);
    column->addWidget(make_frame("tools", tools));
    column->addLayout(middle_, 1);
    column->addWidget(make_frame("status", status));
    setLayout(column);
}

// The undo stack clears itself as it goes, which is no change to tell of.
Lab::~Lab() {
    undo_stack_->disconnect(this);
}

bool Lab::event(QEvent* event) {
    if (event->type() == QEvent::Polish) // by now the lab's members exist
        for (const Background* work : findChildren<Background*>())
            connect(work, &Background::troubled, banner_, [this](const Trouble& trouble) { banner_->warn(trouble); });
    return QWidget::event(event);
}

void Lab::open_file(const QString& path) {
    import_file(path, {});
}

void Lab::import_file(const QString& /*path*/, const ReadOptions& /*choices*/) {
    banner_->inform(tr("This page opens no files."),
                    tr("Open characters in Characters, tables in Boundary, points in Gas and digits in CNN."));
}

void Lab::ask_for_file() {
    const QString experiments = QString("*.") + experiment_suffix;
    QStringList filters = file_filter().split(";;", Qt::SkipEmptyParts);
    if (!filters.isEmpty())
        filters.front().insert(filters.front().lastIndexOf('(') + 1, experiments + ' ');
    else
        filters << tr("All files (*)");
    filters.insert(1, tr("Experiments (%1)").arg(experiments));
    QFileDialog* dialog = make_file_dialog(this, tr("Open"), filters.join(";;"));
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, this, opener_);
    dialog->open();
}

void Lab::ask_for_folder() {
    QFileDialog* dialog = make_file_dialog(this, tr("Open a folder of pictures or text grids"), {});
    dialog->setFileMode(QFileDialog::Directory);
    connect(dialog, &QFileDialog::fileSelected, this, opener_);
    dialog->open();
}

bool Lab::busy() const {
    return std::ranges::any_of(findChildren<Background*>(), &Background::busy);
}

Experiment Lab::capture() const {
    throw Error(tr("This page has nothing to save.").toStdString());
}

void Lab::take_experiment(const Experiment& /*experiment*/) {
    throw Error(tr("This page opens no experiments.").toStdString());
}

void Lab::restore(const Experiment& experiment) {
    QSignalBlocker no_change(this);
    banner_->hide();
    take_experiment(experiment);
    undo_stack_->clear();
    mark_saved();
    no_change.unblock();
    emit restored();
}

QString Lab::unsaved_edits() const {
    QString warning;
    QStringList titles;
    for (const OwnData& data : own_data()) {
        if (is_saved(data.edition))
            continue;
        if (titles.isEmpty())
            warning = data.warning;
        titles << "“" + data.title + "”";
    }
    return warning.replace("%1", titles.join(", "));
}

void Lab::mark_saved() {
    for (const OwnData& data : own_data())
        mark_saved(data.edition);
}

void Lab::mark_saved(const std::shared_ptr<const void>& edition) {
    std::erase_if(saved_, [](const auto& each) { return each.expired(); });
    saved_.insert(edition);
}

void Lab::ask_before_losing(const QString& work, const QString& fate, const QString& go_on,
                            const std::function<void()>& then, const std::vector<Offer>& more) {
    if (work.isEmpty())
        return then();
    std::vector<Offer> offers{{tr("Save…"), [this, then] { emit save_wanted(then); }}, {go_on, then}};
    offers.insert(offers.end(), more.begin(), more.end());
    offers.push_back({tr("Cancel"), [] {}});
    banner_->warn({work.toStdString(), fate.toStdString()}, offers);
}

QString Lab::status() const {
    return status_->text();
}

void Lab::set_cards(QLayout* cards) {
    cards->setContentsMargins({});
    cards_->setLayout(cards);
}

void Lab::set_cards(QWidget* cards) {
    QBoxLayout* page = make_row(0);
    page->addWidget(cards);
    set_cards(page);
}

SettingsPanel* Lab::settings() {
    if (settings_ == nullptr) {
        settings_ = new SettingsPanel;
        middle_->addWidget(settings_);
    }
    return settings_;
}

void Lab::set_status(const QStringList& parts) {
    status_->setText(parts.join(QString(2, QChar(0x2003))));
}

void Lab::set_aside(const QString& text) {
    aside_->setText(text);
}

QAction* Lab::add_command(const QString& text, const QKeySequence& key, const std::function<void()>& act) {
    return addAction(text, key, this, act);
}

QAction* Lab::add_export(const QString& text, const QString& file_name,
                         const std::function<void(const std::string& path)>& write) {
    QAction* action = export_action(text, file_name, write);
    exports_->insertAction(picture_export_, action);
    return action;
}

QAction* Lab::export_action(const QString& text, const QString& file_name,
                            const std::function<void(const std::string& path)>& write) {
    auto* action = new QAction(text, this);
    connect(action, &QAction::triggered, this, [this, file_name, write] {
        const QString suffix = QFileInfo(file_name).suffix();
        QFileDialog* dialog = make_file_dialog(this, tr("Export"), tr("%1 files (*.%2)").arg(suffix.toUpper(), suffix));
        dialog->setAcceptMode(QFileDialog::AcceptSave);
        dialog->setDefaultSuffix(suffix);
        dialog->selectFile(file_name);
        connect(dialog, &QFileDialog::fileSelected, this, [this, write](const QString& path) {
            banner_->withdraw("export");
            if (attempt([&] { write(path.toStdString()); }))
                banner_->inform(tr("Saved %1").arg(path), {}, {}, "export");
            emit exported();
        });
        dialog->open();
    });
    return action;
}

void Lab::note_change(Effort effort) {
    emit changed(looking_ ? Effort::looking : effort);
}

void Lab::just_look(const std::function<void()>& act) {
    const QScopedValueRollback looking(looking_, true);
    act();
}

void Lab::remember(const QString& what, std::function<void()> undo, std::function<void()> redo,
                   std::optional<int> gesture) {
    undo_stack()->push(new DoneChange(what, std::move(undo), std::move(redo), gesture));
}

bool Lab::attempt(const std::function<void()>& act) {
    try {
        act();
        return true;
    } catch (const std::exception& exception) {
        banner_->warn(trouble_from(exception));
        return false;
    }
}

Offer Lab::port_offer(const std::function<void()>& then) {
    return {tr("Allow the port"), [this, then] {
                devices_.allow_open_ports();
                then();
            }};
}

void Lab::ask_if_pool_needs_port(const std::function<void()>& again) {
    port_prober_.start(
        [&catalogue = devices_.catalogue(),
         pool = devices_.completed({.kind = DeviceKind::mpi})](const std::stop_token& stop) -> std::optional<Trouble> {
            try {
                catalogue.open(pool, stop);
            } catch (const OpenPortError& error) {
                return trouble_from(error);
            }
            return {};
        },
        [this, again](const std::optional<Trouble>& question) {
            if (question)
                banner_->warn(*question, {{tr("Not now"), [] {}}, port_offer(again)});
        },
        [](const Trouble&) {}); // any other trouble is on show already
}

QFileDialog* make_file_dialog(QWidget* parent, const QString& title, const QString& filter) {
    auto* dialog = new QFileDialog(parent, title, {}, filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->resize(em(56), em(34));
    return dialog;
}

void save_picture(QWidget& widget, const std::string& path) {
    QBuffer png;
    widget.grab().save(&png, "PNG");
    save_file(path, png.data().toStdString());
}

} // namespace neurarium
