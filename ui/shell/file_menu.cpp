#include "ui/shell/file_menu.h"

#include "ui/labs/lab.h"
#include "ui/shell/main_window.h"

#include <algorithm>

namespace neurarium {

FileMenu::FileMenu(MainWindow& window) : QMenu(tr("&File"), &window), window_(window) {
    const auto reader = [this](const char* otherwise) -> Lab& {
        if (window_.lab().file_filter().isEmpty())
            window_.show_lab(otherwise);
        return window_.lab();
    };
    addAction(tr("&Open…"), QKeySequence::Open, this, [reader] { reader("gas").ask_for_file(); });
    addAction(tr("Open &Folder…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O, this,
              [reader] { reader("characters").ask_for_folder(); });
    QMenu* exports = addMenu(tr("&Export"));
    connect(exports, &QMenu::aboutToShow, this, [this, exports] {
        exports->clear();
        exports->addActions(window_.lab().export_menu()->actions());
    });
    addSeparator();
    addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, &window, &QWidget::close);
}

void FileMenu::follow(Lab& lab, const QString& name, const QString& title) {
    documents_.push_back({&lab, name, title});
    lab.send_files_to([this](const QString& path) { window_.open_file(path); });
    connect(&lab, &Lab::save_wanted, this, [&lab] { lab.export_menu()->actions().front()->trigger(); });
}

FileMenu::Document& FileMenu::shown() {
    return *std::ranges::find(documents_, &window_.lab(), &Document::lab);
}

void FileMenu::show_title() {
    window_.setWindowTitle(tr("%1 – Neurarium").arg(shown().title));
}

bool FileMenu::may_close() {
    const auto unsaved =
        std::ranges::find_if(documents_, [](const Document& each) { return !each.lab->unsaved_edits().isEmpty(); });
    if (unsaved == documents_.end() || std::exchange(discarding_, false))
        return true;
    window_.show_lab(unsaved->name);
    unsaved->lab->ask_before_losing(unsaved->lab->unsaved_edits(), tr("Quitting now would lose them."),
                                    tr("Quit without saving"), [this] {
                                        discarding_ = true;
                                        window_.close();
                                    });
    return false;
}

} // namespace neurarium
