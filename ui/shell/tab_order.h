// Tab goes through the controls in the order in which they are laid out; Qt's own order is that in which they were
// made.
#pragma once

#include <QWidget>

namespace neurarium {

/// Cards and settings come and go, so call it before each move of the focus.
void order_tab_stops(const QWidget& widget);

} // namespace neurarium
