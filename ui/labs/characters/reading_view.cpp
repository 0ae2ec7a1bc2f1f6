#include "ui/labs/characters/reading_view.h"

#include "core/learning/linear/thinking.h"
#include "ui/views/lines.h"
#include "ui/views/numbers.h"
#include "ui/views/pictures.h"

#include <QPainter>

#include <algorithm>

namespace neurarium {

ReadingView::ReadingView(int track) : track_(track) {
    setAccessibleName(track == 0 ? tr("Outputs") : tr("Second outputs"));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void ReadingView::show_scene(const Scene& scene) {
    const bool was_alone = alone();
    setVisible(track_ < scene.tracks());
    scene_ = track_ < scene.tracks() ? scene : Scene{};
    if (!scene_.snapshot)
        return;
    set_current_cell(scene.neuron);
    setAccessibleDescription(headline() + ". " + strict_verdict());
    if (alone() != was_alone)
        updateGeometry();
}

QSize ReadingView::sizeHint() const {
    return {em(12), alone() ? em(12.5) : em(8.2)};
}

QString ReadingView::headline() const {
    const Verdict verdict = verdict_of(sums(), scene_.firing);
    const QString reader = alone() ? tr("It") : scene_.rule_name(track_);
    if (scene_.set->is_gate())
        return tr("%1 says %2").arg(reader, scene_.set->answers[verdict.fired]);
    if (is_blank(scene_.input))
        return tr("Draw something");
    return scene_.untrained() ? tr("Not trained yet")
                              : tr("%1 reads %2").arg(reader, scene_.set->answers[verdict.best]);
}

QString ReadingView::strict_verdict() const {
    const Verdict verdict = verdict_of(sums(), scene_.firing);
    if (scene_.layered() && !scene_.untrained())
        return tr("Its strongest output is %1.").arg(number_text(sums()[verdict.best]));
    if (scene_.set->is_gate() && !scene_.layered())
        return verdict.fired == 1 ? tr("It fires: the sum is at least 0.") : tr("It is quiet: the sum is below 0.");
    if (scene_.untrained())
        return tr("Press Run, and draw a character.");
    if (verdict.fired == 1)
        return tr("Strictly %1: it alone fired.").arg(scene_.set->answers[verdict.best]);
    return tr("Strictly unrecognised: %1 fired.").arg(verdict.fired == 0 ? tr("none") : QString::number(verdict.fired));
}

GridSize ReadingView::cells() const {
    return scene_.snapshot ? GridSize{static_cast<int>(sums().size()), 1} : GridSize{};
}

QRectF ReadingView::board() const {
    const double span = std::min(width() - 2, cell_count() * em(5));
    const double top = alone() ? em(4) : em(3);
    return {(width() - span) / 2, top, span, height() - top - 1};
}

int ReadingView::name_lines() const {
    return cell_rect(0).width() < em(0.75) ? 2 : 1;
}

bool ReadingView::runs_upwards(const QString& name) const {
    const auto too_wide = [this](const QString& any) {
        return any.size() > 1 &&
               0.85 * QFontMetricsF(text_font(Text::tick)).horizontalAdvance(any) > cell_rect(0).width() - 2;
    };
    return name.size() > 1 && name_lines() == 1 && std::ranges::any_of(scene_.set->neurons, too_wide);
}

double ReadingView::names_height() const {
    double needed = name_lines() * em(0.9);
    for (const QString& name : scene_.set->neurons)
        if (runs_upwards(name))
            needed = std::max(needed, QFontMetricsF(text_font(Text::tick)).horizontalAdvance(name));
    return std::min(needed, 0.5 * board().height());
}

void ReadingView::paint_name(QPainter& painter, int neuron, bool best, double top) const {
    const QString& name = scene_.set->neurons[neuron];
    const QRectF cell = cell_rect(neuron);
    const Text role = best ? Text::strong : Text::tick;
    const QColor colour = best ? theme().ink : theme().muted;
    if (!runs_upwards(name)) {
        const double room = std::max<double>(cell.width() * name_lines() - 2, em(0.8));
        paint_fitted(painter,
                     QRectF(cell.center().x() - room / 2, top + neuron % name_lines() * em(0.9), room, em(0.9)), name,
                     role, colour);
        return;
    }
    paint_upwards(painter, QRectF(QPointF(cell.left(), top), cell.bottomRight()), name, role, colour,
                  Qt::AlignRight | Qt::AlignVCenter);
}

void ReadingView::paint(QPainter& painter) {
    const double line = alone() ? em(2.2) : em(1.5);
    const Qt::Alignment left = Qt::AlignLeft | Qt::AlignVCenter;
    paint_fitted(painter, QRectF(0, 0, width(), line), headline(), alone() ? Text::headline : Text::title,
                 theme().positive, left);
    paint_fitted(painter, QRectF(0, line, width(), em(1.4)), strict_verdict(), alone() ? Text::body : Text::caption,
                 theme().muted, left);
    paint_bars(painter);
}

void ReadingView::paint_bars(QPainter& painter) const {
    const double slot = cell_rect(0).width();
    const QRectF plot = board().adjusted(0, 0, 0, -names_height() - em(0.2));
    const auto [lowest, highest] = std::ranges::minmax(sums());
    // Each side of the line keeps some room, for the numbers.
    const double low = scene_.firing > 0 ? std::min(lowest, slot < em(2.5) ? 0.0F : -0.35F)
                                         : std::min({-1.0F, lowest, -0.35F * highest});
    const double high = std::max({1.0F, highest, -0.35F * lowest});
    const auto level = [&](double sum) { return plot.top() + (high - sum) / (high - low) * plot.height(); };
    const int best = verdict_of(sums()).best;

    for (int neuron = 0; neuron < cell_count(); ++neuron) {
        const double sum = sums()[neuron];
        const QRectF cell = cell_rect(neuron);
        const QRectF bar =
            QRectF(QPointF(cell.left() + slot * 0.12, level(sum)), QPointF(cell.right() - slot * 0.12, level(0)));
        painter.setPen(Qt::NoPen);
        painter.setBrush(blend(theme().card, sign_colour(sum), neuron == best ? 1 : 0.42));
        painter.drawRoundedRect(bar.normalized(), em(0.12), em(0.12));
        if (slot >= em(2.5)) // on the side of the line that the bar leaves free
            paint_fitted(painter, QRectF(cell.left(), level(0) - (sum < 0 ? em(1.3) : 0), slot, em(1.3)),
                         slot >= em(4.5) ? hand_text(sum) : number_text(sum, 2), Text::strong, theme().ink);
        if (slot >= em(0.35) || neuron == best)
            paint_name(painter, neuron, neuron == best, plot.bottom() + em(0.2));
    }
    painter.setPen(QPen(theme().faint, line_width()));
    painter.drawLine(QPointF(plot.left(), level(0)), QPointF(plot.right(), level(0)));
}

QString ReadingView::readout(int cell, QPointF /*spot*/) const {
    const double sum = sums()[cell];
    return (scene_.layered() ? tr("%1: output %2, %3") : tr("%1: sum %2, %3"))
        .arg(scene_.set->neurons[cell], hand_text(sum), sum >= scene_.firing ? tr("fires") : tr("quiet"));
}

} // namespace neurarium
