// The column of settings at the right of a lab: about seven in sight, and the rest under "More settings".
#pragma once

#include <QScrollArea>

#include <optional>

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

    /// Each is a control with its title.
    const QWidgetList& settings() const { return settings_; }
    /// Withholds all the others, and the heading and the fold, whatever set_shown() says. Nothing brings them back.
    void keep_only(const std::optional<QWidgetList>& kept);
    /// False if the lab has hidden it, but not if it is only withheld.
    static bool applies(const QWidget* setting);
    /// Inside another panel it takes that one's width.
    void set_lodged(bool lodged);

private:
    void fold();
    void place(const QString& title, QWidget* control, const QString& tip);

    QBoxLayout* column_; ///< where the next control goes
    QWidget* heading_;
    QPushButton* toggle_ = nullptr;
    QWidget* folded_ = nullptr;
    QWidgetList settings_;
    std::optional<QWidgetList> kept_;
    bool lodged_ = false;
};

} // namespace neurarium
