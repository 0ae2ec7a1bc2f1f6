// A card or a whole lab as something to paint anywhere: into pixels, SVG or PDF.
#pragma once

#include <QImage>
#include <QString>

#include <functional>

class QPageSize;

namespace neurarium {

class Card;

/// It paints the widget as it is at that moment, so use it at once.
struct Figure {
    QString title;
    QSize size;
    std::function<void(QPainter&)> paint;
};

/// Gives widgets whose contents have just changed their new sizes, which Qt would leave until later.
void finish_layouts();

/// Without its frame, its buttons, or what the mouse and the keyboard point at.
Figure card_figure(Card& card);
Figure widget_figure(QWidget& widget);
/// With a line of text below.
Figure with_footer(const Figure& figure, const QString& footer);

QImage figure_image(const Figure& figure, double pixel_ratio);
/// Fine enough for print, and for a slide on a larger screen.
QImage sharp_image(const Figure& figure);
/// One page, with 96 of the figure's units to the inch.
QByteArray figure_pdf(const Figure& figure, const QPageSize& page);

/// As SVG or PDF if the name ends that way, else as PNG. Throws an Error if it cannot.
void save_figure(const Figure& figure, const QString& path);

} // namespace neurarium
