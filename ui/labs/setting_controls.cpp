#include "ui/labs/setting_controls.h"

#include "ui/views/controls.h"
#include "ui/views/numbers.h"
#include "ui/views/parts.h"
#include "ui/views/settings_panel.h"
#include "ui/views/sliders.h"

#include <QCheckBox>

#include <algorithm>
#include <set>

namespace neurarium {
namespace {

using Shows = SettingControl::Shows;

bool offers(const Setting& setting, const SettingControl& control, Method method) {
    return setting.used_by(method) && (control.methods.empty() || std::ranges::count(control.methods, method) > 0);
}

/// Returns the number that it shows.
double show_value(QWidget* widget, const Setting& setting, const SettingControl& control, const Job& job) {
    const Setting::Value value = setting.get(job);
    const double number = value.empty()                 ? setting.default_for(job)
                          : control.shows == Shows::end ? value.back()
                                                        : value.front();
    if (auto* box = qobject_cast<QCheckBox*>(widget)) {
        box->setChecked(number != 0);
    } else if (auto* slider = qobject_cast<NumberSlider*>(widget)) {
        slider->set_value(rounded(control.shows == Shows::complement ? 1 - number : number, 9));
        if (value.size() == 2 && control.place == SettingControl::Place::main)
            slider->set_unit(" → " + number_text(value.back()));
    } else {
        static_cast<QComboBox*>(widget)->setCurrentIndex(static_cast<int>(number));
    }
    return number;
}

} // namespace

SettingControls::SettingControls(SettingsPanel& panel, std::vector<Method> methods, Reports reports)
    : QObject(&panel), panel_(panel), methods_(std::move(methods)), reports_(reports) {}

void SettingControls::add(SettingControl::Place place) {
    for (const Method method : methods_)
        for (const Setting& setting : all_settings())
            for (const SettingControl& control : setting.controls) {
                if (control.place != place || !offers(setting, control, method) ||
                    std::ranges::count(uses_, &control, &Use::control) > 0)
                    continue;
                const auto twin = std::ranges::find_if(uses_, [&](const Use& use) {
                    return use.setting->algorithm != setting.algorithm &&
                           std::string_view(use.setting->key) == setting.key;
                });
                QWidget* widget = twin == uses_.end() ? make_widget(setting, control) : twin->widget;
                SettingsPanel::set_shown(widget, false);
                uses_.push_back({&setting, &control, widget});
            }
}

QWidget* SettingControls::make_widget(const Setting& setting, const SettingControl& control) {
    const QString title = tr(control.label);
    const QString tip = tr(control.help != nullptr ? control.help : setting.help);
    if (setting.kind == Setting::Kind::flag) {
        auto* box = panel_.add({}, make_tick_box(title), tip);
        connect(box, &QCheckBox::clicked, this, [this, box](bool on) { choose(box, on ? 1 : 0); });
        return box;
    }
    if (setting.kind == Setting::Kind::choice) {
        QStringList titles;
        for (const char* entry : control.titles)
            titles << tr(entry);
        auto* choice = panel_.add(title, new Choice(titles), tip);
        connect(choice, &QComboBox::activated, this, [this, choice](int index) { choose(choice, index); });
        return choice;
    }
    auto* slider = panel_.add({}, new NumberSlider(title, control.range, control.range.low), tip);
    connect(slider, reports_ == Reports::live ? &NumberSlider::changed : &NumberSlider::settled, this,
            [this, slider](double value) { choose(slider, value); });
    return slider;
}

void SettingControls::choose(const QWidget* widget, double number) {
    const auto use =
        std::ranges::find_if(uses_, [&](const Use& each) { return each.widget == widget && each.on_show; });
    if (use == uses_.end() || (use->setting->kind == Setting::Kind::choice && use->number == number))
        return;
    const auto change = [setting = use->setting, shows = use->control->shows, number](Job& job) {
        Setting::Value value = setting->get(job);
        value.resize(std::max<std::size_t>(value.size(), 1));
        (shows == Shows::end ? value.back() : value.front()) = shows == Shows::complement ? 1 - number : number;
        setting->set(job, value);
    };
    emit chosen(change, *use->setting, tr(use->control->label));
}

void SettingControls::show_jobs(std::span<const Job> jobs, std::string_view only) {
    std::set<const QWidget*> shown;
    for (Use& use : uses_) {
        const Setting& setting = *use.setting;
        const auto job = std::ranges::find_if(jobs, [&](const Job& each) {
            return offers(setting, *use.control, each.method()) &&
                   (setting.shown_if == nullptr || setting.shown_if(each));
        });
        use.on_show = job != jobs.end() && (only.empty() || only == setting.key);
        if (use.on_show) {
            use.number = show_value(use.widget, setting, *use.control, *job);
            shown.insert(use.widget);
        }
    }
    for (const Use& use : uses_)
        SettingsPanel::set_shown(use.widget, shown.contains(use.widget));
}

} // namespace neurarium
