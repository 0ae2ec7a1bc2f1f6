// One page of the Speed lab: its cards, its own settings, and what Measure does while it shows.
#pragma once

#include "core/support/error.h"

#include <QWidget>

#include <vector>

namespace neurarium {

/// The lab holds other runs still from measure() until finished(), and shows the button, the progress and the banner.
class SpeedPage : public QWidget {
    Q_OBJECT
public:
    struct Setting {
        QString title; ///< empty for a control that shows its own
        QWidget* control = nullptr;
        QString tip;
    };

    /// They show in the lab's panel, which owns them, for as long as the page does.
    const std::vector<Setting>& settings() const { return settings_; }

    /// Whether there is anything for Measure to do.
    virtual bool measures() const { return true; }
    /// Starts the work, which ends with finished() unless it is stopped first.
    virtual void measure() {}
    /// Returns at once. What has been measured stays on show.
    virtual void stop() {}
    /// For the status line.
    virtual QStringList status() const { return {}; }

signals:
    void progressed(double share);
    void finished();
    void troubled(const neurarium::Trouble& trouble);
    void status_changed();

protected:
    /// Unlike isVisible(), also while one of its cards is enlarged, for which the rest of the page makes way.
    bool on_show() const { return !isHidden() && window()->isVisible(); }

    template <class Control>
    Control* add_setting(const QString& title, Control* control, const QString& tip) {
        settings_.push_back({title, control, tip});
        return control;
    }

private:
    std::vector<Setting> settings_;
};

} // namespace neurarium
