// Widgets in the order in which they are laid out. Qt's own order, for Tab and for finding children, is that in which
// they were made.
#pragma once

#include <QWidget>

namespace neurarium {

/// Everything within, hidden or not, each before what it holds.
QWidgetList in_layout_order(const QWidget& widget);

/// Cards and settings come and go, so call it before each move of the focus.
void order_tab_stops(const QWidget& widget);

} // namespace neurarium
