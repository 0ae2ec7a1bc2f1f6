// The Help menu, and the manual's window.
#pragma once

#include <QMenu>

namespace neurarium {

class MainWindow;
class Manual;

class HelpMenu : public QMenu {
    Q_OBJECT
public:
    explicit HelpMenu(MainWindow& window);

    /// As Manual::open_page().
    void open_page(const QString& link);

private:
    MainWindow& window_;
    Manual* manual_ = nullptr; ///< made when it is first wanted
};

} // namespace neurarium
