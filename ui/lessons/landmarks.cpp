#include "ui/lessons/landmarks.h"

#include "ui/labs/lab.h"
#include "ui/views/card.h"
#include "ui/views/layout_order.h"
#include "ui/views/settings_panel.h"

#include <QAbstractButton>
#include <QCoreApplication>
#include <QSet>
#include <QVariant>

namespace neurarium {
namespace {

QString title_shown_by(const QWidget* widget) {
    if (const auto* card = qobject_cast<const Card*>(widget))
        return card->title();
    const auto* button = qobject_cast<const QAbstractButton*>(widget);
    return button != nullptr && widget->accessibleName().isEmpty() ? button->text() : widget->accessibleName();
}

/// The name, and its translations, so that an English lesson finds its way about a translated window.
QSet<QString> spellings_of(const Lab& lab, const QString& name) {
    QSet<const QMetaObject*> classes{lab.metaObject()};
    for (const QObject* part : lab.findChildren<QObject*>())
        classes << part->metaObject();
    QSet<QString> spellings{name};
    for (const QMetaObject* type : classes)
        for (; type != nullptr; type = type->superClass())
            spellings << QCoreApplication::translate(type->className(), name.toUtf8().constData());
    return spellings;
}

QWidgetList settings_that_apply(const Lab& lab) {
    const auto* panel = lab.findChild<SettingsPanel*>();
    QWidgetList settings = panel != nullptr ? panel->settings() : QWidgetList();
    settings.removeIf([](const QWidget* setting) { return !SettingsPanel::applies(setting); });
    return settings;
}

QString setting_title(const QWidget* setting) {
    for (const QWidget* part : in_layout_order(*setting))
        if (QString title = title_shown_by(part); !title.isEmpty())
            return title;
    return {};
}

/// With their titles, in the order of find_landmark(). A card's view keeps its name while the card's title changes.
std::vector<std::pair<QString, QWidget*>> landmarks_in_sight(const Lab& lab, bool by_views_too) {
    std::vector<std::pair<QString, QWidget*>> found;
    for (QWidget* setting : settings_that_apply(lab))
        found.emplace_back(setting_title(setting), setting);
    QWidgetList controls;
    for (QWidget* part : in_layout_order(lab)) {
        if (auto* card = qobject_cast<Card*>(part)) {
            found.emplace_back(card->title(), card);
            if (by_views_too)
                found.emplace_back(card->view()->accessibleName(), card);
        } else if (part->focusPolicy() != Qt::NoFocus) {
            controls << part;
        }
    }
    for (QWidget* control : controls)
        found.emplace_back(title_shown_by(control), control);
    std::erase_if(found, [&lab](const auto& each) { return each.first.isEmpty() || !each.second->isVisibleTo(&lab); });
    return found;
}

} // namespace

QWidget* find_landmark(const Lab& lab, const QString& name) {
    const QSet<QString> spellings = spellings_of(lab, name);
    for (const auto& [title, widget] : landmarks_in_sight(lab, true))
        if (spellings.contains(title))
            return widget;
    return nullptr;
}

QWidgetList find_settings(const Lab& lab, const QString& name) {
    const QSet<QString> spellings = spellings_of(lab, name);
    QWidgetList settings = settings_that_apply(lab);
    settings.removeIf([&spellings](const QWidget* setting) { return !spellings.contains(setting_title(setting)); });
    return settings;
}

QStringList landmark_names(const Lab& lab) {
    const auto* lesson = lab.findChild<QWidget*>("lesson");
    QStringList names;
    for (const auto& [title, widget] : landmarks_in_sight(lab, false))
        if (widget->property("look") != "corner" && (lesson == nullptr || !lesson->isAncestorOf(widget)))
            names << title;
    names << setting_names(lab);
    names.removeDuplicates();
    return names;
}

QStringList setting_names(const Lab& lab) {
    QStringList names;
    for (const QWidget* setting : settings_that_apply(lab))
        names << setting_title(setting);
    names.removeAll(QString());
    names.removeDuplicates();
    return names;
}

} // namespace neurarium
