#include "ui/handouts/settings_list.h"

#include "ui/views/controls.h"
#include "ui/views/layout_order.h"
#include "ui/views/settings_panel.h"
#include "ui/views/sliders.h"

#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace neurarium {
namespace {

bool applies(const QWidget* control, const QWidget* panel) {
    for (const QWidget* part = control; part != panel; part = part->parentWidget())
        if (!SettingsPanel::applies(part) && part->objectName() != "folded")
            return false;
    return control->isEnabled();
}

/// No name, for anything but a setting.
ListedSetting read_setting(const QWidget* control) {
    if (const auto* box = qobject_cast<const QCheckBox*>(control))
        return {box->text(), box->isChecked() ? SettingsPanel::tr("yes") : SettingsPanel::tr("no")};
    const QString name = control->accessibleName();
    if (const auto* list = qobject_cast<const QComboBox*>(control))
        return {name, list->currentText()};
    if (const auto* seed = qobject_cast<const SeedBox*>(control))
        return {name, QString::number(seed->seed())};
    if (qobject_cast<const NumberSlider*>(control) != nullptr) // its field, and the unit that follows that
        return {name, control->findChild<QLineEdit*>()->text() + control->findChild<QLabel*>("unit")->text()};
    if (const auto* segments = qobject_cast<const Segmented*>(control))
        return {name, segments->findChildren<QPushButton*>().at(segments->index())->text()};
    const QWidget* owner = control->parentWidget();
    const bool part =
        qobject_cast<const NumberSlider*>(owner) != nullptr || qobject_cast<const SeedBox*>(owner) != nullptr;
    if (const auto* field = qobject_cast<const QLineEdit*>(control); field != nullptr && !part)
        return {name, field->text()};
    return {};
}

} // namespace

std::vector<ListedSetting> list_settings(const QWidget& lab) {
    std::vector<ListedSetting> settings;
    for (const SettingsPanel* panel : lab.findChildren<SettingsPanel*>())
        for (const QWidget* control : in_layout_order(*panel->widget()))
            if (ListedSetting setting = read_setting(control); !setting.name.isEmpty() && applies(control, panel))
                settings.push_back(std::move(setting));
    return settings;
}

} // namespace neurarium
