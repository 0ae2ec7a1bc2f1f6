#include "ui/views/layout_order.h"

#include <QAbstractButton>
#include <QButtonGroup>
#include <QLayout>
#include <QScrollArea>

namespace neurarium {
namespace {

void gather_widgets(const QLayout* layout, QWidgetList& widgets) {
    for (int i = 0; layout != nullptr && i < layout->count(); ++i) {
        QWidget* widget = layout->itemAt(i)->widget();
        if (widget != nullptr)
            widgets << widget;
        if (const auto* scroller = qobject_cast<QScrollArea*>(widget))
            widget = scroller->widget();
        gather_widgets(widget != nullptr ? widget->layout() : layout->itemAt(i)->layout(), widgets);
    }
}

} // namespace

QWidgetList in_layout_order(const QWidget& widget) {
    QWidgetList widgets;
    gather_widgets(widget.layout(), widgets);
    return widgets;
}

void order_tab_stops(const QWidget& widget) {
    QWidgetList stops;
    for (QWidget* control : in_layout_order(widget)) {
        const auto* button = qobject_cast<QAbstractButton*>(control);
        const QButtonGroup* group = button != nullptr ? button->group() : nullptr;
        if (group != nullptr && group->exclusive() && group->checkedButton() != nullptr) // the arrows reach the others
            control->setFocusPolicy(button->isChecked() ? Qt::TabFocus : Qt::NoFocus);
        if (control->focusPolicy() != Qt::NoFocus) // even if only by a click, since Tab goes on from there
            stops << control;
    }
    for (qsizetype i = 1; i < stops.size(); ++i)
        QWidget::setTabOrder(stops[i - 1], stops[i]);
}

} // namespace neurarium
