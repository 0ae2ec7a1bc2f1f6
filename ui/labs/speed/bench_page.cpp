#include "ui/labs/speed/bench_page.h"

#include "core/support/stopwatch.h"
#include "core/support/words.h"
#include "ui/labs/device_hub.h"
#include "ui/labs/speed/timeline_card.h"
#include "ui/views/numbers.h"
#include "ui/views/parts.h"
#include "ui/views/theme.h"

#include <QSemaphore>
#include <QTimer>

#include <algorithm>

namespace neurarium {
namespace {

constexpr std::size_t rows_in_a_low_timeline = 8;
constexpr double news_interval = 0.15; // seconds
constexpr int painting_time = 15;      // milliseconds
constexpr int painting_patience = 200; // likewise

} // namespace

BenchPage::BenchPage(Topic topic, DeviceHub& devices)
    : topic_(topic), devices_(devices), setup_(usual_setup()), timeline_(new TimelineCard) {
    on_look(this, [this] { refresh(); }); // the lines hold colours
}

void BenchPage::lay_cards(QLayout* cards) {
    column_ = make_column(card_gap);
    column_->addLayout(cards, 7);
    column_->addWidget(timeline_, 4);
    setLayout(column_);
}

void BenchPage::add_tab(const QString& title, QWidget* view, bool usual) {
    usual_tab_ = usual ? tabs_ : usual_tab_;
    tabs_ = timeline_->add_tab(title, {}, view) + 1;
    show_tab(-1);
}

int BenchPage::tab() const {
    return timeline_->current_tab();
}

void BenchPage::show_tab(int tab) {
    timeline_->set_current_tab(tab >= 0 && tab < tabs_ ? tab : usual_tab_);
}

void BenchPage::link(PickPlot* chart) {
    charts_.push_back(chart);
    connect(chart, &PickPlot::picked, this, [this](int pick) {
        timeline_->set_current_tab(0);
        set_pick(pick);
    });
}

void BenchPage::show_setup(const SpeedSetup& setup, std::vector<SpeedOverlay> overlays) {
    setup_ = setup;
    overlays_ = std::move(overlays);
    const auto known = std::ranges::find_if(
        outcomes_, [this](const Outcome& outcome) { return same_plans(topic_, outcome.setup, setup_); });
    if (known != outcomes_.end() && known != outcomes_.begin() && !measurer_.busy()) {
        std::rotate(outcomes_.begin(), known, known + 1);
        pick_ = -1;
    }
    refresh();
}

void BenchPage::set_outcomes(std::deque<Outcome> outcomes) {
    outcomes_ = std::move(outcomes);
    if (outcomes_.size() == 1 && !outcome().results)
        outcomes_.clear();
    pick_ = -1;
    refresh();
}

void BenchPage::set_aside_earlier() {
    if (stale())
        outcomes_.push_front({setup_, nullptr});
    refresh();
}

void BenchPage::keep(const SpeedSetup& setup, SpeedResults results) {
    std::erase_if(outcomes_, [&](const Outcome& outcome) { return same_plans(topic_, outcome.setup, setup); });
    outcomes_.push_front({setup, std::make_shared<const SpeedResults>(std::move(results))});
    outcomes_.resize(std::min(outcomes_.size(), most_outcomes));
    refresh();
}

void BenchPage::set_pick(int pick) {
    pick_ = pick;
    refresh();
}

int BenchPage::shown_pick() const {
    const bool timed = pick_ >= 0 && pick_ < std::ssize(scene_.picks()) && scene_.picks()[pick_].measurement->timed();
    return timed ? pick_ : scene_.telling_pick();
}

const SpeedPick* BenchPage::picked() const {
    const int pick = shown_pick();
    return pick < 0 ? nullptr : &scene_.picks()[pick];
}

void BenchPage::measure() {
    if (stale())
        pick_ = -1;
    before_ = outcomes_;
    const auto work = [this, topic = topic_, setup = setup_, &catalogue = devices_.catalogue(),
                       pool = devices_.completed({.kind = DeviceKind::mpi})](const std::stop_token& stop) {
        std::vector<DeviceInfo> devices = catalogue.devices(stop);
        for (DeviceInfo& device : devices)
            if (device.spec.kind == DeviceKind::mpi)
                device.spec = pool;
        std::optional<Stopwatch> since_news;
        const auto tell = [&](const SpeedResults& so_far) {
            if (since_news && since_news->seconds() < news_interval)
                return;
            // Measuring waits while the window paints, which would otherwise take a core from a timed run.
            const auto painted = std::make_shared<QSemaphore>();
            measurer_.report(stop, [this, setup, so_far, painted] {
                keep(setup, so_far);
                emit progressed(so_far.done);
                QTimer::singleShot(painting_time, this, [painted] { painted->release(); });
            });
            painted->tryAcquire(1, painting_patience);
            since_news.emplace();
        };
        const SpeedResults waiting{.machine = this_machine(), .benchmarks = benchmarks_for(topic, setup, devices)};
        tell(waiting);
        return run_benchmarks(waiting.benchmarks, {setup.repeats, setup.budget}, catalogue, stop, tell);
    };
    measurer_.start(
        work,
        [this, setup = setup_](SpeedResults results) {
            keep(setup, std::move(results));
            emit finished();
        },
        [this](const Trouble& trouble) {
            stop();
            emit troubled(trouble);
            emit finished();
        });
    refresh();
}

void BenchPage::stop() {
    measurer_.cancel();
    const bool fruitless = std::ranges::none_of(scene_.picks(), [](const SpeedPick& pick) {
        return !pick.figure.saved() &&
               (pick.measurement->timed() || (pick.measurement->trouble && pick.measurement->device.available()));
    });
    if (fruitless)
        outcomes_ = before_;
    refresh();
}

bool BenchPage::stale() const {
    return outcome().results && !same_plans(topic_, outcomes_.front().setup, setup_);
}

void BenchPage::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void BenchPage::resizeEvent(QResizeEvent* /*event*/) {
    share_height();
}

void BenchPage::share_height() {
    // Of all that can be picked, so that the cards keep still under the mouse.
    const bool many_rows = std::ranges::any_of(scene_.picks(), [](const SpeedPick& pick) {
        return pick.measurement->trace && pick.measurement->trace->rows.size() > rows_in_a_low_timeline;
    });
    const bool tall = height() > em(60);
    column_->setStretchFactor(timeline_, tall ? (many_rows ? 4 : 3) : (many_rows ? 6 : 4));
}

void BenchPage::refresh() {
    if (layout() == nullptr) // still being built
        return;
    SpeedSetup any_devices = setup_;
    any_devices.devices.clear();
    scene_ = SpeedScene(outcome().results, plans_for(topic_, any_devices, {}), overlays_);
    if (!on_show())
        return;
    draw();
    for (PickPlot* chart : charts_)
        chart->show_picked(shown_pick());
    share_height();
    timeline_->show_pick(picked(), measurer_.busy() ? tr("Measuring…")
                                                    : tr("After measuring, click any bar or point for its timeline."));
    emit status_changed();
}

QString BenchPage::lacking(const QString& promise) const {
    return measurer_.busy() ? tr("Measuring…") : tr("Press Measure to see %1.").arg(promise);
}

void BenchPage::dress(const Slot& slot, bool filled, const QString& caption) const {
    slot.card->set_caption(stale() && !caption.isEmpty() ? tr("Earlier settings: %1").arg(caption) : caption, slot.tab);
    slot.card->set_empty(filled ? QString() : lacking(slot.promise), slot.tab);
}

void BenchPage::fill(const Slot& slot, PointChart* chart, SpeedDrawing::Captioned<PointPlot> plot) const {
    const auto measured = [](const PlotLine& line) {
        return line.stroke == PlotStroke::measured || line.stroke == PlotStroke::saved;
    };
    dress(slot, std::ranges::any_of(plot.picture.lines, measured), plot.caption);
    chart->show_plot(std::move(plot.picture));
}

void BenchPage::fill(const Slot& slot, RowChart* chart, SpeedDrawing::Captioned<std::vector<ChartRow>> rows) const {
    dress(slot, !rows.picture.empty(), rows.caption);
    chart->set_growing(measurer_.busy());
    chart->set_rows(std::move(rows.picture), 1);
}

void BenchPage::fill(const Slot& slot, TextTable* view, SpeedDrawing::Captioned<TableText> table) const {
    dress(slot, !table.picture.rows.empty() || !table.picture.paragraph.isEmpty(), table.caption);
    view->show_text(std::move(table.picture));
}

QStringList BenchPage::status() const {
    QStringList parts;
    int runs = 0;
    int unreached = 0;
    bool unfinished = false;
    const SpeedPick* failed = nullptr;
    for (const SpeedPick& pick : scene_.picks()) {
        const Measurement& point = *pick.measurement;
        if (pick.figure.saved())
            continue;
        if (point.timed())
            runs = runs == 0 ? point.repeats : std::min(runs, point.repeats);
        if (point.standing == Standing::failed && point.device.available() && point.trouble)
            failed = &pick;
        unfinished = unfinished || point.standing == Standing::waiting;
        unreached += point.standing == Standing::out_of_time ? 1 : 0;
    }
    if (measurer_.busy())
        parts << tr("Measuring…");
    else if (stale())
        parts << tr("The settings have changed: press Measure.");
    else if (runs > 1)
        parts << tr("Medians of at least %1; whiskers show the spread").arg(text_of(counted(runs, "run")));
    else if (runs == 1)
        parts << tr("Some points were timed only once");
    if (!measurer_.busy() && !stale() && runs > 0 && unfinished)
        parts.prepend(tr("Stopped early"));
    if (failed != nullptr) // a plot only lacks its point
        parts << text_of(failed->measurement->device.id() + ": " +
                         failed->measurement->trouble.value_or(Trouble()).message);
    if (unreached > 0)
        parts << tr("%1 did not fit in the time budget").arg(text_of(counted(unreached, "point")));
    if (outcome().results && outcome().results->noisy)
        parts << tr("The computer was noisy");
    QStringList absent; // several files may come from one machine
    for (const SpeedOverlay& overlay : overlays_)
        absent << overlay.label;
    for (const SpeedOverlay& overlay : overlays_)
        if (scene_.shows(overlay))
            absent.removeAll(overlay.label);
    absent.removeDuplicates();
    for (const QString& label : absent)
        parts << tr("%1 has nothing on this work").arg(label);
    return parts;
}

} // namespace neurarium
