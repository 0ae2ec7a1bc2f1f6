// A scene's measurements, put into the rows, lines and words that the Speed lab's charts show.
#pragma once

#include "ui/charts/point_chart.h"
#include "ui/charts/row_chart.h"
#include "ui/labs/speed/speed_scene.h"
#include "ui/views/text_table.h"

namespace neurarium {

/// The point that counts as 1×: the device of that id, else one of its kind, else the first. Only timed ones count.
std::optional<std::size_t> baseline_among(const SpeedSeries& race, const std::string& id);

/// For one of a page's plans. Each picture comes with the caption that sums it up.
class SpeedDrawing {
    Q_DECLARE_TR_FUNCTIONS(SpeedDrawing)
public:
    template <class Picture>
    struct Captioned {
        Picture picture;
        QString caption;
    };

    /// `measuring` says whether a point without a time is still to come.
    SpeedDrawing(const SpeedScene& scene, std::size_t plan, bool measuring)
        : scene_(scene), figures_(scene.figures(plan)), measuring_(measuring) {}

    bool empty() const { return figures_.empty(); }
    /// "77 × 16, 2,000 steps"
    QString work() const;
    /// "Thinking, 77 × 16, 2,000 patterns", for a card whose title does not say which work it is.
    QString named_work() const;

    Captioned<std::vector<ChartRow>> race(const std::string& baseline) const;
    Captioned<std::vector<ChartRow>> variants() const;
    /// The plain and the tuned kernel on one core, without vectors and with them.
    Captioned<std::vector<ChartRow>> tuning() const;

    /// The laws are drawn for the series that holds `pick`, or else the first.
    Captioned<PointPlot> speedup_with_laws(int pick) const;
    Captioned<PointPlot> divides() const;
    Captioned<PointPlot> efficiency() const;
    Captioned<PointPlot> serial_fraction() const;

    /// Likewise the projections, so that a larger machine's saved results can be carried on too.
    Captioned<PointPlot> projection(int pick) const;
    Captioned<TableText> projection_checks(int pick) const;

    Captioned<PointPlot> sweep() const;
    Captioned<TableText> sweep_findings() const;

private:
    enum class Reading { speedup, efficiency, karp_flatt };

    ChartRow row_of(const SpeedFigure& figure, const Measurement& point, const Measurement* baseline) const;
    /// Named and coloured, but without points.
    static PlotLine line_of(const SpeedFigure& figure, const SpeedSeries& series);
    /// The series that holds `pick`, or else the first. There must be one.
    SpeedPick series_of(int pick) const;
    bool has_series() const { return !empty() && !figures_.front().benchmark->series.empty(); }
    PointPlot against_workers(Reading reading) const;
    /// Why a plot lacks a line, if it does.
    QString absence() const;

    const SpeedScene& scene_;
    const std::vector<SpeedFigure>& figures_;
    bool measuring_;
};

} // namespace neurarium
