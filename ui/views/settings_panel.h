// The column of settings at the right of a lab: about seven in sight, and the rest under "More settings".
#pragma once

#include <QScrollArea>

class QBoxLayout;
class QPushButton;

namespace neurarium {

class SettingsPanel : public QScrollArea {
    Q_OBJECT
public:
    SettingsPanel();

    /// Adds a control under its title, which is also its accessible name, and returns it. Give an empty title to a
    /// control that shows its own, as a NumberSlider or QCheckBox does.
    template <class Control>
    Control* add(const QString& title, Control* control, const QString& tip = {}) {
        place(title, control, tip);
        return control;
    }
    /// What is added from now on is folded away. Returns the button that unfolds it.
    QWidget* begin_more();
    /// Shows or hides a control with its title.
    static void set_shown(QWidget* control, bool shown);

private:
    void place(const QString& title, QWidget* control, const QString& tip);

    QBoxLayout* column_; ///< where the next control goes
};

} // namespace neurarium
