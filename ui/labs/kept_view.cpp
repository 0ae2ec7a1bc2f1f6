#include "ui/labs/kept_view.h"

#include "core/experiments/view_choices.h"
#include "ui/views/card.h"
#include "ui/views/controls.h"
#include "ui/views/settings_panel.h"

#include <QCheckBox>
#include <QVariant>

namespace neurarium {
namespace {

constexpr const char* kept_name = "kept-name";
constexpr const char* kept_words = "kept-words";
constexpr const char* kept_usual = "kept-usual";

int position_of(const QWidget* control) {
    if (const auto* box = qobject_cast<const QCheckBox*>(control))
        return box->isChecked() ? 1 : 0;
    if (const auto* card = qobject_cast<const Card*>(control))
        return card->current_tab();
    if (const auto* buttons = qobject_cast<const Segmented*>(control))
        return buttons->index();
    return qobject_cast<const QComboBox*>(control)->currentIndex();
}

void move_control(QWidget* control, int position) {
    if (position == position_of(control) || position < 0)
        return;
    if (auto* box = qobject_cast<QCheckBox*>(control)) {
        box->setChecked(position == 1);
        emit box->clicked(position == 1);
    } else if (auto* card = qobject_cast<Card*>(control)) {
        card->set_current_tab(position);
    } else if (auto* buttons = qobject_cast<Segmented*>(control)) {
        buttons->set_index(position);
        emit buttons->chosen(position);
    } else if (auto* list = qobject_cast<QComboBox*>(control); position < list->count()) {
        list->setCurrentIndex(position);
        emit list->activated(position);
    }
}

/// With their names.
std::vector<std::pair<QWidget*, std::string>> kept_controls(const QWidget& lab) {
    std::vector<std::pair<QWidget*, std::string>> controls;
    for (QWidget* widget : lab.findChildren<QWidget*>())
        if (const QVariant name = widget->property(kept_name); name.isValid())
            controls.emplace_back(widget, name.toString().toStdString());
    return controls;
}

} // namespace

void keep_in_view(QWidget* control, const QString& name, const QStringList& words) {
    control->setProperty(kept_name, name);
    control->setProperty(kept_words, words);
    control->setProperty(kept_usual, position_of(control));
}

void capture_view(const QWidget& lab, ViewChoices& view) {
    for (const auto& [control, name] : kept_controls(lab)) {
        const QStringList words = control->property(kept_words).toStringList();
        if (!SettingsPanel::applies(control->parentWidget()))
            continue;
        if (qobject_cast<QCheckBox*>(control) != nullptr)
            view.set_flag(name, position_of(control) == 1);
        else if (words.isEmpty())
            view.set_number(name, position_of(control));
        else
            view.set_text(name, words.value(position_of(control)).toStdString());
    }
}

void reset_view(const QWidget& lab) {
    for (const auto& [control, name] : kept_controls(lab))
        move_control(control, control->property(kept_usual).toInt());
}

void restore_view(const QWidget& lab, const ViewChoices& view) {
    for (const auto& [control, name] : kept_controls(lab)) {
        const QStringList words = control->property(kept_words).toStringList();
        if (qobject_cast<QCheckBox*>(control) != nullptr)
            move_control(control, view.flag(name, position_of(control) == 1) ? 1 : 0);
        else if (words.isEmpty())
            move_control(control, view.whole(name, -1, 0, std::numeric_limits<int>::max()));
        else
            move_control(control, static_cast<int>(words.indexOf(QString::fromStdString(view.text(name)))));
    }
}

} // namespace neurarium
