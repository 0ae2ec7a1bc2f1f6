#include "ui/shell/tab_order.h"

#include <QLayout>
#include <QScrollArea>

namespace neurarium {
namespace {

void gather_tab_stops(QLayout& layout, QWidgetList& stops) {
    for (int i = 0; i < layout.count(); ++i) {
        QWidget* widget = layout.itemAt(i)->widget();
        if (widget != nullptr && widget->focusPolicy() != Qt::NoFocus) // Tab also goes on from what was clicked
            stops << widget;
        if (const auto* scroller = qobject_cast<QScrollArea*>(widget))
            widget = scroller->widget();
        if (QLayout* inner = widget != nullptr ? widget->layout() : layout.itemAt(i)->layout())
            gather_tab_stops(*inner, stops);
    }
}

} // namespace

void order_tab_stops(const QWidget& widget) {
    QWidgetList stops;
    gather_tab_stops(*widget.layout(), stops);
    for (qsizetype i = 1; i < stops.size(); ++i)
        QWidget::setTabOrder(stops[i - 1], stops[i]);
}

} // namespace neurarium
