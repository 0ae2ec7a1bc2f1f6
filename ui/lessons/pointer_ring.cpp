#include "ui/lessons/pointer_ring.h"

#include "ui/views/card.h"
#include "ui/views/theme.h"

#include <QPainter>

namespace neurarium {
namespace {

constexpr double ring_thickness = 0.25;
constexpr double ring_rounding = 0.8;

} // namespace

PointerRing::PointerRing(QWidget& window) : QWidget(&window) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
    hide();
}

void PointerRing::surround(const QWidget* target) {
    if (target == nullptr || target->visibleRegion().isEmpty())
        return hide();
    const int margin = em(qobject_cast<const Card*>(target) != nullptr ? 0.2 : 0.45);
    const QRect seen = target->visibleRegion().boundingRect();
    const QRect place = seen.translated(target->mapTo(parentWidget(), QPoint())) + (QMargins() + margin);
    if (isVisible() && place == geometry())
        return;
    setGeometry(place);
    const int inset = em(ring_thickness + ring_rounding / 2); // masked, or it would repaint with the picture inside it
    setMask(QRegion(rect()) - (rect() - (QMargins() + inset)));
    show();
    raise();
}

void PointerRing::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const double thickness = em(ring_thickness);
    painter.setPen(QPen(theme().series[3], thickness));
    painter.drawRoundedRect(QRectF(rect()) - (QMarginsF() + thickness / 2), em(ring_rounding), em(ring_rounding));
}

} // namespace neurarium
