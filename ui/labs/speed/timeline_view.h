// A recorded run, with a row for each thread, rank or queue. It zooms by the wheel or + and −, and pans by dragging or
// with the arrows.
#pragma once

#include "core/devices/trace.h"
#include "ui/charts/axis.h"

#include <QWidget>

#include <memory>

namespace neurarium {

class TimelineView : public QWidget {
    Q_OBJECT
public:
    /// Seconds since the run began.
    struct Stretch {
        double begin = 0;
        double end = 0;

        double length() const { return end - begin; }
    };

    TimelineView();

    /// A new trace opens close enough for single steps to be seen.
    void show_trace(std::shared_ptr<const Trace> trace);
    const Trace* trace() const { return trace_.get(); }
    /// False for one from a file, which keeps only the totals.
    bool has_spans() const;
    Stretch stretch() const { return stretch_; }
    /// By that factor, keeping still whatever is at that share of the width.
    void zoom(double factor, double about = 0.5);
    void show_all();

    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void look_at(double begin, double length);
    QRectF lanes() const;
    QRectF lane(std::size_t row) const;
    QRectF overview() const;
    double x_of(double seconds) const;
    double time_at(double x) const;

    void paint_spans(QPainter& painter, std::size_t row) const;
    void paint_totals(QPainter& painter, std::size_t row) const;
    void paint_ruler(QPainter& painter) const;
    void paint_key(QPainter& painter) const;
    void paint_hover(QPainter& painter) const;

    std::shared_ptr<const Trace> trace_;
    Stretch stretch_;
    std::optional<QPointF> pointer_;
    bool holding_overview_ = false;
};

/// "computing 39 %, waiting 61 %"
QString phase_shares_text(const Phases& phases);

} // namespace neurarium
