// The layers that explain: the next step, and the numbers of the neuron under the mouse.
#include "ui/labs/gas/net_painter.h"
#include "ui/views/lines.h"
#include "ui/views/numbers.h"
#include "ui/views/readout.h"
#include "ui/views/theme.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace neurarium {
namespace {

/// The spot nearest to `wanted` that is `gap` from all that are taken, looking first away from the first of them.
QPointF clear_spot(QPointF wanted, const std::vector<QPointF>& taken, double gap, const QRectF& bounds) {
    const double away = QLineF(taken.front(), wanted).angle();
    for (const double distance : {0.0, 1.1, 1.5, 2.0, 2.6})
        for (const double turn : {0, 35, -35, 70, -70, 110, -110, 180}) {
            const QPointF spot = wanted + QLineF::fromPolar(distance * gap, away + turn).p2();
            if (bounds.contains(spot) &&
                std::ranges::all_of(taken, [&](QPointF other) { return QLineF(spot, other).length() >= gap; }))
                return spot;
        }
    return wanted;
}

} // namespace

void NetPainter::paint_pulls(QPointF sample) const {
    constexpr int always_numbered = 30;
    const GasForecast& next = *scene_.forecast;
    std::vector<QRectF> taken;
    for (int rank = 0; rank < std::ssize(next.ranked); ++rank) {
        const QPointF from = spots_[next.ranked[rank]];
        const QLineF move(from, from + next.pulls[rank] * (sample - from));
        const bool visible = move.length() > em(0.45);
        painter_.setPen(QPen(theme().negative, em() / 7.0, Qt::SolidLine, Qt::RoundCap));
        if (visible) {
            const auto barb = [&](double turn) {
                return move.p2() + QLineF::fromPolar(em(0.4), move.angle() + turn).p2();
            };
            painter_.drawLines({move, QLineF(move.p2(), barb(150)), QLineF(move.p2(), barb(-150))});
        }
        if (rank < ranks_shown || (!visible && std::ssize(next.ranked) > always_numbered))
            continue;
        QRectF place = painter_.boundingRect(QRectF(), 0, QString::number(rank));
        place.moveCenter(from + QLineF::fromPolar(em(1.05), QLineF(sample, from).angle()).p2());
        place.adjust(-em(0.2), 0, em(0.2), 0); // or 8 beside 13 reads as 813
        const QRectF reach = place.adjusted(-em(0.1), -em(0.1), em(0.1), em(0.1));
        if (std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(place); }) &&
            std::ranges::none_of(spots_, [&](QPointF spot) { return spot != from && reach.contains(spot); }))
            painter_.drawText(taken.emplace_back(place), Qt::AlignCenter, QString::number(rank));
    }
}

void NetPainter::paint_forecast() const {
    const GasForecast& next = *scene_.forecast;
    const QPointF sample = camera_.spot(scene_.lens->place([&](int column) { return next.point[column]; }));
    QFont font = text_font(Text::tick);
    font.setWeight(QFont::Bold);
    painter_.setFont(font);
    if (scene_.every_pull)
        paint_pulls(sample);

    const double side = em(1.45);
    const int badges = std::min(ranks_shown, static_cast<int>(next.ranked.size()));
    std::vector taken{sample};
    painter_.setPen(QPen(theme().negative, 0));
    painter_.setBrush(theme().negative);
    for (int rank = 0; rank < badges; ++rank) {
        const QPointF spot = spots_[next.ranked[rank]];
        taken.push_back(clear_spot(spot, taken, side + 1, camera_.area().adjusted(side, side, -side, -side)));
        painter_.drawPolyline(QPolygonF{sample, spot, taken.back()});
        painter_.drawEllipse(spot, em(0.3), em(0.3));
    }
    for (int rank = 0; rank < badges; ++rank) {
        const bool pulled = next.pulls[rank] > 0; // one that the method leaves alone is hollow
        QRectF badge(0, 0, side, side);
        badge.moveCenter(taken[rank + 1]);
        painter_.setPen(pulled ? theme().card : theme().negative);
        painter_.setBrush(pulled ? theme().negative : theme().card);
        painter_.drawEllipse(badge);
        painter_.drawText(badge, Qt::AlignCenter, QString::number(rank));
    }
    const QPointF arm(em(0.36), em(0.36));
    const QPointF other_arm(arm.x(), -arm.y());
    for (const QPen& pen : {QPen(theme().card, em() / 3.5), QPen(theme().ink, em() / 6.5)}) {
        painter_.setPen(pen);
        painter_.drawLines({QLineF(sample - arm, sample + arm), QLineF(sample - other_arm, sample + other_arm)});
    }
}

void NetPainter::paint_details(int neuron) const {
    const GasState& gas = *scene_.gas;
    const bool dead = std::ranges::count(scene_.dead, neuron) > 0;
    QStringList lines{
        (dead ? QObject::tr("neuron %1, dead: no point is nearest to it") : QObject::tr("neuron %1")).arg(neuron + 1)};
    const Triple place = scene_.lens->place([&](int column) { return gas.position(neuron, column); });
    for (int axis = 0; axis < 3; ++axis) {
        const int digits = std::abs(place[axis]) > 100 * camera_.box()[axis].length() ? 11 : 6;
        if (scene_.lens->choice().picks[axis] >= 0)
            lines << scene_.lens->name(axis) + " = " + number_text(place[axis], digits);
    }
    if (const auto& next = scene_.forecast) {
        const auto rank = std::ranges::find(next->ranked, neuron) - next->ranked.begin();
        lines << QObject::tr("rank %1, pull %2").arg(rank).arg(number_text(next->pulls[rank], 4));
    }
    if (!gas.errors.empty())
        lines << QObject::tr("error %1, utility %2")
                     .arg(number_text(gas.errors[neuron] * gas.scale * gas.scale),
                          number_text(gas.utilities[neuron] * gas.scale * gas.scale));
    if (!scene_.owners.empty())
        lines << QObject::tr("owned by worker %1").arg(scene_.owners[neuron] + 1);
    painter_.setPen(QPen(theme().ink, line_width(2)));
    painter_.setBrush(Qt::NoBrush);
    painter_.drawEllipse(spots_[neuron], em(0.6), em(0.6));
    paint_readout(painter_, camera_.area(), spots_[neuron], lines.join('\n'));
}

} // namespace neurarium
