#include "ui/labs/speed/page_settings.h"

#include "core/experiments/view_choices.h"
#include "ui/labs/speed/speed_page.h"
#include "ui/views/controls.h"
#include "ui/views/sliders.h"

#include <QAbstractButton>
#include <QCheckBox>

#include <cmath>

namespace neurarium {

void write_page_settings(const SpeedPage& page, const std::string& prefix, ViewChoices& choices) {
    for (const SpeedPage::Setting& setting : page.settings()) {
        if (setting.control->objectName().isEmpty())
            continue;
        const std::string key = prefix + setting.control->objectName().toStdString();
        if (const auto* segments = qobject_cast<Segmented*>(setting.control))
            choices.set_number(key, segments->index());
        else if (const auto* list = qobject_cast<Choice*>(setting.control))
            choices.set_number(key, list->currentIndex());
        else if (const auto* slider = qobject_cast<NumberSlider*>(setting.control))
            choices.set_number(key, slider->value());
        else if (const auto* box = qobject_cast<QCheckBox*>(setting.control))
            choices.set_flag(key, box->isChecked());
    }
}

void read_page_settings(const SpeedPage& page, const std::string& prefix, const ViewChoices& choices) {
    for (const SpeedPage::Setting& setting : page.settings()) {
        const std::string key = prefix + setting.control->objectName().toStdString();
        if (!choices.has(key))
            continue;
        if (auto* segments = qobject_cast<Segmented*>(setting.control)) {
            const int count = static_cast<int>(segments->findChildren<QAbstractButton*>().size());
            segments->set_index(choices.whole(key, segments->index(), 0, count - 1));
            emit segments->chosen(segments->index());
        } else if (auto* list = qobject_cast<Choice*>(setting.control); list != nullptr && list->count() > 0) {
            list->setCurrentIndex(choices.whole(key, list->currentIndex(), 0, list->count() - 1));
            emit list->activated(list->currentIndex());
        } else if (auto* slider = qobject_cast<NumberSlider*>(setting.control)) {
            const double value = choices.number(key, slider->value(), slider->range().low, slider->range().high);
            slider->set_value(slider->range().whole ? std::round(value) : value);
            emit slider->changed(slider->value());
            emit slider->settled(slider->value());
        } else if (auto* box = qobject_cast<QCheckBox*>(setting.control)) {
            if (choices.flag(key, box->isChecked()) != box->isChecked())
                box->click();
        }
    }
}

} // namespace neurarium
