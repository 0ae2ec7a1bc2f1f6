// The File menu, and the file that each lab's experiment is kept in.
#pragma once

#include <QMenu>

namespace neurarium {

class Lab;
class MainWindow;

class FileMenu : public QMenu {
    Q_OBJECT
public:
    explicit FileMenu(MainWindow& window);

    /// For each lab as it is made.
    void follow(Lab& lab, const QString& name, const QString& title);
    /// For the lab on show.
    void show_title();
    /// If not, it asks about unsaved work, and closes the window itself once that is settled.
    bool may_close();

private:
    struct Document {
        Lab* lab = nullptr;
        QString name;
        QString title;
    };

    Document& shown();

    MainWindow& window_;
    std::vector<Document> documents_;
    bool discarding_ = false;
};

} // namespace neurarium
