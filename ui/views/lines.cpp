#include "ui/views/lines.h"

#include "ui/views/theme.h"

#include <QCoreApplication>
#include <QPaintEngine>
#include <QPainter>
#include <QVariant>

namespace neurarium {
namespace {

constexpr const char* thick_property = "thick-lines";

} // namespace

double line_width(double pixels) {
    return pixels * em() / Look().font_size * (thick_lines() ? 1.5 : 1);
}

bool thick_lines() {
    return qApp->property(thick_property).toBool();
}

void set_thick_lines(bool thick) {
    qApp->setProperty(thick_property, thick);
}

bool paints_vectors(const QPainter& painter) {
    return painter.paintEngine()->type() != QPaintEngine::Raster;
}

double pixel_ratio(const QPainter& painter) {
    constexpr double for_print = 3;
    return paints_vectors(painter) ? for_print : painter.paintEngine()->paintDevice()->devicePixelRatioF();
}

} // namespace neurarium
