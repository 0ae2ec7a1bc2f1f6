#include "ui/labs/gas/net_painter.h"

#include "core/geometry/voronoi.h"
#include "ui/labs/gas/neuron_pictures.h"
#include "ui/views/lines.h"
#include "ui/views/theme.h"

#include <QPainter>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

namespace neurarium {
namespace {

// Qt draws hairlines many times faster than wider lines, which only a small net can afford in every frame.
constexpr std::size_t most_wide_lines = 600;
// Smoothing costs several times as much again, and is lost in the tangle of a large net that is still hot.
constexpr double most_smooth_pixels = 500'000;
constexpr std::size_t fewest_thinned_edges = 15'000;
constexpr int depths = 4;                           // in space, things pale and shrink in this many steps
constexpr std::array worker_colours{0, 3, 2, 4, 5}; // the series but for the one that marks ranks and dead neurons

int depth_of(double nearness) {
    return std::clamp(static_cast<int>((1.4 - 1.8 * nearness) * depths), 0, depths - 1);
}

QColor paled(const QColor& colour, int depth) {
    return blend(colour, theme().card, 0.2 * depth);
}

/// How a neuron looks. For a screen it is drawn once and then stamped, which is many times quicker.
struct NeuronStamp {
    double radius = 0;
    QColor fill;
    QPen rim;
    QImage sprite;

    void draw(QPainter& painter, QPointF middle) const {
        painter.setPen(rim);
        painter.setBrush(fill);
        painter.drawEllipse(middle, radius, radius);
    }

    void put(QPainter& painter, QPointF middle) {
        if (paints_vectors(painter))
            return draw(painter, middle);
        if (sprite.isNull()) {
            const double ratio = pixel_ratio(painter);
            const int side = 2 * static_cast<int>(std::ceil((radius + rim.widthF()) * ratio));
            sprite = QImage(side, side, QImage::Format_ARGB32_Premultiplied);
            sprite.setDevicePixelRatio(ratio);
            sprite.fill(Qt::transparent);
            QPainter stamper(&sprite);
            stamper.setRenderHint(QPainter::Antialiasing);
            draw(stamper, QPointF(side, side) / ratio / 2);
        }
        const double half = sprite.deviceIndependentSize().width() / 2;
        painter.drawImage(middle - QPointF(half, half), sprite);
    }
};

} // namespace

NetPainter::NetPainter(QPainter& painter, const GasScene& scene, const Camera& camera,
                       const std::vector<Triple>& places)
    : painter_(painter), scene_(scene), camera_(camera),
      spacing_(std::sqrt(camera.area().width() * camera.area().height() / static_cast<double>(places.size()))) {
    for (const Triple& place : places) {
        const QPointF spot = camera.spot(place);
        constexpr double furthest = 1e8; // Qt turns pixels into ints
        spots_.emplace_back(std::clamp(spot.x(), -furthest, furthest), std::clamp(spot.y(), -furthest, furthest));
        nearness_.push_back(camera.nearness(place));
    }
}

void NetPainter::paint_lines(const QList<QLineF>& lines, const QColor& colour, bool wide) const {
    painter_.setPen(QPen(colour, wide ? line_width(1.4) : paints_vectors(painter_) ? 0.6 : 0));
    painter_.drawLines(lines);
}

void NetPainter::paint_cells() const {
    // In the data's own space, since the axes may have different scales.
    std::vector<PlanePoint> sites(spots_.size());
    for (int neuron = 0; neuron < std::ssize(sites); ++neuron)
        sites[neuron] = {scene_.gas->position(neuron, 0), scene_.gas->position(neuron, 1)};
    const QRectF span = camera_.span();
    QList<QLineF> lines;
    for (const auto& [from, to] :
         voronoi_borders(sites, {span.center().x(), span.center().y()}, std::max(span.width(), span.height())))
        lines.emplace_back(camera_.spot({from.x, from.y, 0}), camera_.spot({to.x, to.y, 0}));
    paint_lines(lines, theme().good, thick_lines() && std::cmp_less_equal(lines.size(), most_wide_lines));
}

void NetPainter::paint_trails(const Trails& trails) const {
    const bool growing = !scene_.gas->errors.empty();
    for (std::size_t frame = 1; frame < trails.size(); ++frame) {
        QList<QLineF> lines;
        for (std::size_t neuron = 0; neuron < std::min(trails[frame - 1].size(), trails[frame].size()); ++neuron) {
            const QLineF line(camera_.spot(trails[frame - 1][neuron]), camera_.spot(trails[frame][neuron]));
            if (!growing || line.length() < spacing_) // a neuron that goes hands its number to another
                lines << line;
        }
        const double fresh = static_cast<double>(frame + 1) / static_cast<double>(trails.size());
        paint_lines(lines, blend(theme().card, theme().series[3], 0.25 + 0.75 * fresh), false);
    }
}

void NetPainter::paint_edges() const {
    double length = 0;
    for (const Edge& edge : scene_.gas->edges)
        length += (spots_[edge.a] - spots_[edge.b]).manhattanLength();
    const double area = camera_.area().width() * camera_.area().height();
    // While they race by, edges that would cover the whole view over and over are thinned out.
    const int one_in = scene_.racing && scene_.gas->edges.size() > fewest_thinned_edges
                           ? 1 + static_cast<int>(std::min(length / std::max(area, 1e6), 3.0))
                           : 1;
    std::array<QList<QLineF>, depths> lines;
    for (const Edge& edge : scene_.gas->edges)
        if ((edge.a + edge.b) % one_in == 0)
            lines[depth_of((nearness_[edge.a] + nearness_[edge.b]) / 2)].emplace_back(spots_[edge.a], spots_[edge.b]);
    const bool wide = scene_.gas->edges.size() <= most_wide_lines;
    painter_.setRenderHint(QPainter::Antialiasing, wide || length < most_smooth_pixels);
    const QColor colour = blend(theme().card, scene_.as_colours ? theme().ink : theme().positive,
                                wide && !current_look().dark ? 0.65 : 0.8);
    for (int depth = depths - 1; depth >= 0; --depth)
        paint_lines(lines[depth], paled(colour, depth), wide && !scene_.as_colours);
    painter_.setRenderHint(QPainter::Antialiasing);
}

QColor NetPainter::colour_of(int neuron) const {
    if (!scene_.owners.empty())
        return theme().series[worker_colours[scene_.owners[neuron] % worker_colours.size()]];
    return scene_.as_colours ? neuron_colour(*scene_.gas, neuron) : theme().positive;
}

void NetPainter::paint_neurons() const {
    const double radius = std::clamp(std::min(spacing_ / 8, std::sqrt(spacing_ * em()) / 5.5), em() / 8.0, em() / 2.0);
    std::vector<int> order(scene_.bitmaps.empty() ? spots_.size() : 0);
    std::iota(order.begin(), order.end(), 0);
    if (camera_.in_space())
        std::ranges::sort(order, {}, [this](int neuron) { return nearness_[neuron]; });

    std::map<std::pair<QRgb, int>, NeuronStamp> stamps;
    const QPen rim(scene_.as_colours ? theme().ink : theme().card, radius / 4);
    for (const int neuron : order) {
        const int depth = scene_.as_colours ? 0 : depth_of(nearness_[neuron]);
        const QColor colour = colour_of(neuron);
        auto found = stamps.find({colour.rgb(), depth});
        if (found == stamps.end())
            found =
                stamps.insert({{colour.rgb(), depth}, {radius * (1 - 0.09 * depth), paled(colour, depth), rim}}).first;
        found->second.put(painter_, spots_[neuron]);
    }
    paint_bitmaps();
    NeuronStamp dead{0.85 * radius, theme().card, QPen(theme().negative, radius / 2.6)};
    for (const int neuron : scene_.dead)
        dead.put(painter_, spots_[neuron]);
}

void NetPainter::paint_bitmaps() const {
    const double side = std::clamp(spacing_ / 3, 1.0 * em(0.8), 1.0 * em(3));
    painter_.setBrush(Qt::NoBrush);
    for (int neuron = 0; neuron < std::ssize(scene_.bitmaps); ++neuron) {
        QRectF frame({}, QSizeF(scene_.bitmaps[neuron].size()).scaled(side, side, Qt::KeepAspectRatio));
        frame.moveCenter(spots_[neuron]);
        painter_.drawImage(frame, scene_.bitmaps[neuron]);
        painter_.setPen(QPen(colour_of(neuron), 0));
        painter_.drawRect(frame);
    }
}

} // namespace neurarium
