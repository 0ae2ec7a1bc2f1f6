#include "ui/shell/help_menu.h"

#include "ui/help/manual.h"
#include "ui/labs/lab.h"
#include "ui/shell/main_window.h"
#include "ui/views/banner.h"

#include <QCoreApplication>

namespace neurarium {

HelpMenu::HelpMenu(MainWindow& window) : QMenu(tr("&Help"), &window), window_(window) {
    addAction(tr("&This Lab"), Qt::Key_F1, this,
              [this] { open_page(Manual::page_for_lab(window_.lab().objectName())); });
    addAction(tr("The &Window and Its Keys"), this, [this] { open_page("window.md#keys"); });
    addSeparator();
    addAction(tr("&About Neurarium"), this, [this] {
        window_.lab().banner()->inform(
            tr("Neurarium %1: neural networks and parallel computing, live")
                .arg(QCoreApplication::applicationVersion()),
            tr("Free software under the GNU General Public License, version 3, with no warranty. Built with Qt %1.")
                .arg(qVersion()));
    });
    window.addActions(actions());
}

void HelpMenu::open_page(const QString& link) {
    if (manual_ == nullptr)
        manual_ = new Manual(&window_);
    manual_->open_page(link);
}

} // namespace neurarium
