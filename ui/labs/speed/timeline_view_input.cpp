// Which stretch of the run the timeline shows, and how the mouse and the keys move it.
#include "ui/labs/speed/timeline_view.h"
#include "ui/views/theme.h"

#include <QKeyEvent>
#include <QMouseEvent>
#include <QWheelEvent>

#include <algorithm>
#include <cmath>

namespace neurarium {
namespace {

constexpr double shortest_stretch = 2e-7; // seconds: a few readings of the clock
constexpr std::ptrdiff_t opening_spans = 36;

} // namespace

TimelineView::TimelineView() {
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void TimelineView::show_trace(std::shared_ptr<const Trace> trace) {
    if (trace == trace_)
        return;
    trace_ = std::move(trace);
    setAccessibleDescription(trace_ ? phase_shares_text(mean_of(*trace_).phases) : QString());
    show_all();
    if (!has_spans())
        return;
    const std::vector<TraceSpan>& spans = trace_->rows.front().spans;
    const auto exact = std::ranges::find_if(spans, &TraceSpan::gathered) - spans.begin();
    const Phases phases = mean_of(*trace_).phases;
    if (exact < 3 * opening_spans || phases.compute > 0.97 * total_of(phases)) // closer, that is one plain bar too
        return;
    // A typical stretch: the first steps also pay for waking the workers, and any may have been interrupted.
    std::vector<Stretch> stretches;
    for (std::ptrdiff_t first = 0; first + opening_spans < exact; first += opening_spans / 2)
        stretches.push_back({spans[first].begin, spans[first + opening_spans].begin});
    std::ranges::sort(stretches, {}, &Stretch::length);
    const Stretch typical = stretches[stretches.size() / 2];
    look_at(typical.begin, typical.length());
}

bool TimelineView::has_spans() const {
    return trace_ && !trace_->rows.empty() && !trace_->rows.front().spans.empty();
}

void TimelineView::look_at(double begin, double length) {
    const double whole = std::max(trace_ ? trace_->seconds : 0, shortest_stretch);
    length = has_spans() ? std::clamp(length, shortest_stretch, whole) : whole;
    begin = std::clamp(begin, 0.0, whole - length);
    stretch_ = {begin, begin + length};
    update();
}

void TimelineView::show_all() {
    look_at(0, trace_ ? trace_->seconds : 0);
}

void TimelineView::zoom(double factor, double about) {
    const double length = std::max(stretch_.length() / factor, shortest_stretch);
    look_at(stretch_.begin + about * (stretch_.length() - length), length);
}

void TimelineView::wheelEvent(QWheelEvent* event) {
    const QPointF notches = QPointF(event->angleDelta()) / 120;
    zoom(std::pow(1.4, notches.y()), std::clamp((event->position().x() - lanes().left()) / lanes().width(), 0.0, 1.0));
    look_at(stretch_.begin - 0.1 * notches.x() * stretch_.length(), stretch_.length());
}

void TimelineView::mousePressEvent(QMouseEvent* event) {
    pointer_ = event->position();
    holding_overview_ = overview().adjusted(0, -em(0.3), 0, em(0.3)).contains(event->position());
    mouseMoveEvent(event);
}

void TimelineView::mouseMoveEvent(QMouseEvent* event) {
    const double x = event->position().x();
    if (event->buttons().testFlag(Qt::LeftButton) && trace_) {
        const double along = (x - lanes().left()) / lanes().width() * trace_->seconds;
        look_at(holding_overview_ ? along - stretch_.length() / 2
                                  : stretch_.begin + time_at(pointer_.value_or(event->position()).x()) - time_at(x),
                stretch_.length());
    }
    pointer_ = event->position();
    update();
}

void TimelineView::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    show_all();
}

void TimelineView::leaveEvent(QEvent* /*event*/) {
    pointer_.reset();
    update();
}

void TimelineView::keyPressEvent(QKeyEvent* event) {
    switch (event->key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal:
    case Qt::Key_Up:
        zoom(2);
        break;
    case Qt::Key_Minus:
    case Qt::Key_Down:
        zoom(0.5);
        break;
    case Qt::Key_Left:
    case Qt::Key_Right:
        look_at(stretch_.begin + (event->key() == Qt::Key_Left ? -0.25 : 0.25) * stretch_.length(), stretch_.length());
        break;
    case Qt::Key_Home:
        show_all();
        break;
    default:
        event->ignore();
    }
}

} // namespace neurarium
