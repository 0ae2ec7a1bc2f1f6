// What a view asks about where its picture is going: how thick lines should be, and whether it may use pixels.
#pragma once

class QPainter;

namespace neurarium {

/// The width of a line that has that many pixels at the normal size. It follows the zoom, and grows for presenting.
double line_width(double pixels = 1);

bool thick_lines();
/// It shows with the next apply_look().
void set_thick_lines(bool thick);

/// For SVG and PDF, where a view should draw shapes in place of the stamps and cached pictures that speed up a screen.
bool paints_vectors(const QPainter& painter);

/// How many pixels of a cached picture go to one of the painter's units: on this screen, or in this file.
double pixel_ratio(const QPainter& painter);

} // namespace neurarium
