#include "ui/shell/main_window.h"

#include "core/files/cnn_files.h"
#include "core/files/registry.h"
#include "ui/labs/lab.h"
#include "ui/shell/file_menu.h"
#include "ui/shell/key_guard.h"
#include "ui/shell/lab_list.h"
#include "ui/shell/rail.h"
#include "ui/views/banner.h"
#include "ui/views/parts.h"

#include <QActionGroup>
#include <QApplication>
#include <QDropEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QScrollArea>
#include <QStackedWidget>
#include <QUndoGroup>

#include <algorithm>

namespace neurarium {
namespace {

/// The window that the labs are laid out for, in font sizes.
constexpr QSizeF roomy_window(1366.0 / 14, 768.0 / 14);

QString dropped_file(const QMimeData& dropped) {
    return dropped.urls().size() == 1 ? dropped.urls().front().toLocalFile() : QString();
}

/// The controls that Tab stops at, as the layouts have them; Qt's own order is that in which they were made.
void gather_tab_stops(QLayout& layout, QWidgetList& stops) {
    for (int i = 0; i < layout.count(); ++i) {
        QWidget* widget = layout.itemAt(i)->widget();
        if (widget != nullptr && (widget->focusPolicy() & Qt::TabFocus) != 0)
            stops << widget;
        if (const auto* scroller = qobject_cast<QScrollArea*>(widget))
            widget = scroller->widget();
        if (QLayout* inner = widget != nullptr ? widget->layout() : layout.itemAt(i)->layout())
            gather_tab_stops(*inner, stops);
    }
}

void order_tab_stops(QWidget& lab) {
    QWidgetList stops;
    gather_tab_stops(*lab.layout(), stops);
    for (qsizetype i = 1; i < stops.size(); ++i)
        QWidget::setTabOrder(stops[i - 1], stops[i]);
}

} // namespace

QStringList lab_names() {
    QStringList names;
    for (const LabEntry& entry : list_labs())
        names << entry.name;
    return names;
}

MainWindow::MainWindow(const DeviceSpec& device, const QString& lab_name)
    : devices_(device), stack_(new QStackedWidget), lab_actions_(new QActionGroup(this)), undo_(new QUndoGroup(this)) {
    setWindowIcon(QIcon(":/icons/neurarium.svg"));
    setAcceptDrops(true);
    new KeyGuard(this);

    auto* rail = new Rail;
    for (const LabEntry& entry : list_labs()) {
        QAction* action = lab_actions_->addAction(entry.title);
        action->setCheckable(true);
        action->setShortcut(entry.key);
        action->setToolTip(entry.summary + " (" + entry.key.toString(QKeySequence::NativeText) + ')');
        connect(action, &QAction::triggered, this, [this, name = entry.name] { show_lab(name); });
        rail->add(action, entry.name, entry.at_foot);
        labs_.push_back(nullptr);
    }
    auto* scroller = new QScrollArea; // zoomed past what the window holds, a lab scrolls and is never clipped
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setWidgetResizable(true);
    scroller->setWidget(stack_);
    auto* row = make_row(0);
    row->addWidget(rail);
    row->addWidget(scroller, 1);
    setCentralWidget(make_frame("page", row));

    make_menus();
    show_lab(lab_name);
    resize((roomy_window * em()).toSize().boundedTo(screen()->availableSize()));
}

// The labs use the catalogue, so they must go before the members do.
MainWindow::~MainWindow() {
    for (const Lab* lab : labs_)
        delete lab;
}

void MainWindow::make_menus() {
    files_ = new FileMenu(*this);
    QMenu* file = menuBar()->addMenu(files_)->menu();

    QMenu* edit = menuBar()->addMenu(tr("&Edit"));
    edit->addAction(undo_->createUndoAction(this));
    edit->actions().back()->setShortcut(Qt::CTRL | Qt::Key_Z);
    edit->addAction(undo_->createRedoAction(this));
    edit->actions().back()->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});

    run_menu_ = menuBar()->addMenu(tr("&Run"));
    make_view_menu();
    menuBar()->addMenu(tr("&Help"))->addAction(tr("&About Neurarium"), this, [this] {
        lab().banner()->inform(tr("Neurarium %1: neural networks and parallel computing, live")
                                   .arg(QCoreApplication::applicationVersion()),
                               tr("Free software under the GNU General Public License, version 3, with no warranty. "
                                  "Built with Qt %1.")
                                   .arg(qVersion()));
    });
    for (const QMenu* menu : {file, edit}) // their keys must work while presenting hides the menu bar
        addActions(menu->actions());
}

void MainWindow::make_view_menu() {
    QMenu* view = menuBar()->addMenu(tr("&View"));
    view->addActions(lab_actions_->actions());
    view->addSeparator();
    const auto zoom = [this](int direction) {
        const int size = em() + direction * std::max(1, em() / 8);
        choose_look({current_look().dark, size});
    };
    view->addAction(tr("Zoom &In"), this, [zoom] { zoom(1); })
        ->setShortcuts({Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal});
    view->addAction(tr("Zoom &Out"), Qt::CTRL | Qt::Key_Minus, this, [zoom] { zoom(-1); });
    view->addAction(tr("&Normal Size"), Qt::CTRL | Qt::Key_0, this,
                    [this] { choose_look({.dark = current_look().dark}); });
    view->addSeparator();
    QAction* dark = view->addAction(tr("&Dark Theme"), Qt::CTRL | Qt::Key_T, this, [this] {
        choose_look({!current_look().dark, em()});
    });
    dark->setCheckable(true);
    on_look(dark, [dark] { dark->setChecked(current_look().dark); });
    present_ = view->addAction(tr("&Present"), Qt::Key_F11, this, &MainWindow::present);
    present_->setCheckable(true);
    addActions(view->actions());
}

void MainWindow::choose_look(const Look& look) {
    apply_look(look);
    emit look_chosen({look.dark, present_->isChecked() ? font_size_before_presenting_ : em()});
}

// The whole screen, with the text as large as the labs allow.
void MainWindow::present(bool on) {
    menuBar()->setVisible(!on);
    setWindowState(windowState().setFlag(Qt::WindowFullScreen, on));
    const QSize room = screen()->size();
    const auto filling =
        static_cast<int>(std::min(room.width() / roomy_window.width(), room.height() / roomy_window.height()));
    if (on)
        font_size_before_presenting_ = em();
    apply_look({current_look().dark, on ? std::max(em(), filling) : font_size_before_presenting_});
}

Lab& MainWindow::lab() const {
    return *static_cast<Lab*>(stack_->currentWidget());
}

void MainWindow::show_lab(const QString& name) {
    const qsizetype index = std::max<qsizetype>(0, lab_names().indexOf(name));
    const LabEntry entry = list_labs()[index];
    Lab*& shown = labs_[index];
    if (shown == nullptr) {
        shown = entry.make(devices_);
        shown->setAccessibleName(tr("%1 lab").arg(entry.title));
        stack_->addWidget(shown);
        order_tab_stops(*shown);
        undo_->addStack(shown->undo_stack());
        files_->follow(*shown, entry.name, entry.title);
    }
    for (Lab* each : labs_) // only the lab on show says how small the window's contents can be
        if (const auto policy = each == shown ? QSizePolicy::Preferred : QSizePolicy::Ignored; each != nullptr)
            each->setSizePolicy(policy, policy);
    stack_->setCurrentWidget(shown);
    shown->setFocus();
    undo_->setActiveStack(shown->undo_stack());
    lab_actions_->actions().at(index)->setChecked(true);
    run_menu_->clear();
    run_menu_->addActions(shown->actions());
    files_->show_title();
}

Lab& MainWindow::lab_for_files() {
    if (lab().file_filter().isEmpty())
        show_lab("gas");
    return lab();
}

void MainWindow::open_file(const QString& path) {
    lab_for_files().open_file(path);
}

void MainWindow::open_in_fitting_lab(const QString& path) {
    const auto open_in = [this, path](const QString& name) {
        show_lab(name);
        open_file(path);
    };
    sorter_.start(
        [source = path.toStdString()](const std::stop_token& stop) {
            if (kind_of_cnn_file(source) != CnnFile::neither)
                return QString("cnn");
            return QString(read_data(source, {.stop = stop}).grid ? "characters" : "gas");
        },
        open_in, [open_in](const Trouble&) { open_in("gas"); }); // which reads it as points, or says why it cannot
}

bool MainWindow::busy() const {
    return sorter_.busy() || lab().busy();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(files_->may_close());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (dropped_file(*event->mimeData()).isEmpty())
        return;
    event->setDropAction(Qt::CopyAction); // a move would let the file manager delete the file
    event->accept();
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    open_file(dropped_file(*event->mimeData()));
}

void MainWindow::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Escape)
        return QMainWindow::keyPressEvent(event);
    if (focusWidget() != nullptr && focusWidget() != &lab())
        lab().setFocus();
    else if (!lab().banner()->isHidden())
        lab().banner()->hide();
    else if (present_->isChecked())
        present_->trigger();
}

} // namespace neurarium
