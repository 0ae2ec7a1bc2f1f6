// What the pages that run benchmarks share: measuring, remembering results, and the picked measurement's timeline.
#pragma once

#include "ui/labs/speed/speed_drawing.h"
#include "ui/labs/speed/speed_page.h"
#include "ui/labs/speed/speed_setup.h"
#include "ui/views/background.h"

#include <deque>

class QBoxLayout;

namespace neurarium {

class Card;
class DeviceHub;
class TimelineCard;

class BenchPage : public SpeedPage {
    Q_OBJECT
public:
    static constexpr std::size_t most_outcomes = 12;

    struct Outcome {
        SpeedSetup setup;
        std::shared_ptr<const SpeedResults> results;
    };

    Topic topic() const { return topic_; }
    /// Results that were measured with this setup come back. Otherwise the last stay, marked as earlier ones.
    void show_setup(const SpeedSetup& setup, std::vector<SpeedOverlay> overlays);
    /// What is on show; it has no results until something has been measured.
    Outcome outcome() const { return outcomes_.empty() ? Outcome() : outcomes_.front(); }
    /// That, and then those of earlier settings.
    const std::deque<Outcome>& outcomes() const { return outcomes_; }
    void set_outcomes(std::deque<Outcome> outcomes);
    /// Takes results of earlier settings off show, until those settings come back.
    void set_aside_earlier();

    /// The measurement whose timeline shows, or null.
    const SpeedPick* picked() const;
    /// What the user picked, or −1 while that is left to the page.
    int pick() const { return pick_; }
    void set_pick(int pick);
    /// Of the lowest card, where the timeline is the first.
    int tab() const;
    /// One that does not exist stands for the page's usual one.
    void show_tab(int tab);

    void measure() override;
    void stop() override;
    QStringList status() const override;

protected:
    BenchPage(Topic topic, DeviceHub& devices);

    /// Brings the cards up to date.
    virtual void draw() = 0;

    const SpeedSetup& setup() const { return setup_; }
    SpeedDrawing drawing(std::size_t plan) const { return {scene_, plan, measurer_.busy()}; }
    int shown_pick() const;
    TimelineCard* timeline() const { return timeline_; }
    /// A second tab beside the timeline.
    void add_tab(const QString& title, QWidget* view, bool usual);
    /// Puts the cards above the timeline's.
    void lay_cards(QLayout* cards);
    /// A click or a key on it shows that measurement's timeline.
    template <class Chart>
    Chart* linked(Chart* chart) {
        link(chart);
        return chart;
    }

    /// Where a picture goes, and what an empty one says that Measure will show.
    struct Slot {
        Card* card = nullptr;
        int tab = 0;
        QString promise;
    };
    void fill(const Slot& slot, PointChart* chart, SpeedDrawing::Captioned<PointPlot> plot) const;
    void fill(const Slot& slot, RowChart* chart, SpeedDrawing::Captioned<std::vector<ChartRow>> rows) const;
    void fill(const Slot& slot, TextTable* view, SpeedDrawing::Captioned<TableText> table) const;

    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void link(PickPlot* chart);
    void keep(const SpeedSetup& setup, SpeedResults results);
    void refresh();
    void share_height();
    bool stale() const;
    QString lacking(const QString& promise) const;
    void dress(const Slot& slot, bool filled, const QString& caption) const;

    Topic topic_;
    DeviceHub& devices_;
    SpeedSetup setup_;
    std::vector<SpeedOverlay> overlays_;
    std::deque<Outcome> outcomes_; ///< the one on show first
    std::deque<Outcome> before_;   ///< the same, to go back to if measuring is stopped before it has a result
    SpeedScene scene_;
    int pick_ = -1;
    int tabs_ = 1;
    int usual_tab_ = 0;
    std::vector<PickPlot*> charts_;
    TimelineCard* timeline_;
    QBoxLayout* column_ = nullptr;
    Background measurer_{this};
};

} // namespace neurarium
