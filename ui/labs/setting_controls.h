// The controls that the algorithms' tables of settings ask for. Each shows while a job uses it.
#pragma once

#include "core/learning/settings.h"

#include <QObject>

namespace neurarium {

class SettingsPanel;

using JobChange = std::function<void(Job&)>;

class SettingControls : public QObject {
    Q_OBJECT
public:
    /// Whether a slider reports each value while it is dragged, or only the last.
    enum class Reports { live, settled };

    /// For jobs that have one of those methods.
    SettingControls(SettingsPanel& panel, std::vector<Method> methods, Reports reports);

    /// Adds those that belong in that part of the panel.
    void add(SettingControl::Place place);
    /// Each control shows the first job that uses it. If `only` is a key, the others are hidden.
    void show_jobs(std::span<const Job> jobs, std::string_view only = {});

signals:
    /// `change` suits any job of the algorithm on show.
    void chosen(const neurarium::JobChange& change, const neurarium::Setting& setting, const QString& title);

private:
    /// A setting that several algorithms have has one widget.
    struct Use {
        const Setting* setting;
        const SettingControl* control;
        QWidget* widget;
        bool on_show = false;
        double number = 0;
    };

    QWidget* make_widget(const Setting& setting, const SettingControl& control);
    void choose(const QWidget* widget, double number);

    SettingsPanel& panel_;
    std::vector<Method> methods_;
    Reports reports_;
    std::vector<Use> uses_;
};

} // namespace neurarium
