#include "ui/labs/speed/bench_pages.h"

#include "ui/labs/speed/timeline_card.h"
#include "ui/views/parts.h"

namespace neurarium {
namespace {

QLayout* side_by_side(std::initializer_list<std::pair<Card*, int>> cards) {
    auto* row = make_row(card_gap);
    for (const auto& [card, stretch] : cards)
        row->addWidget(card, stretch);
    return row;
}

class RacePage : public BenchPage {
public:
    explicit RacePage(DeviceHub& devices) : BenchPage(Topic::race, devices) {
        add_tab(BenchPage::tr("Plain against tuned"), tuning_, false);
        lay_cards(side_by_side({{race_card_, 6}, {scaling_card_, 5}}));
    }

private:
    void draw() override {
        fill({race_card_, 0, BenchPage::tr("the devices race on the same work")}, race_,
             drawing(0).race(setup().baseline));
        fill({scaling_card_, 0, BenchPage::tr("what more threads bring")}, scaling_,
             {drawing(1).divides().picture, BenchPage::tr("speed-up over one thread")});
        fill({timeline(), 1, BenchPage::tr("what tuning and vectors bring")}, tuning_, drawing(2).tuning());
    }

    RowChart* race_ = linked(new RowChart);
    PointChart* scaling_ = linked(new PointChart);
    RowChart* tuning_ = linked(new RowChart);
    Card* race_card_ = new Card(BenchPage::tr("Race"), {}, race_);
    Card* scaling_card_ = new Card(BenchPage::tr("More threads"), {}, scaling_);
};

class ScalingPage : public BenchPage {
public:
    explicit ScalingPage(DeviceHub& devices) : BenchPage(Topic::scaling, devices) {
        side_card_->add_tab(BenchPage::tr("Karp-Flatt"), {}, fraction_);
        lay_cards(side_by_side({{speedup_card_, 3}, {side_card_, 2}}));
    }

private:
    void draw() override {
        const SpeedDrawing drawn = drawing(0);
        fill({speedup_card_, 0, BenchPage::tr("the speed-up beside Amdahl's and Gustafson's laws")}, speedup_,
             drawn.speedup_with_laws(shown_pick()));
        fill({side_card_, 0, BenchPage::tr("how much each worker brings")}, efficiency_, drawn.efficiency());
        fill({side_card_, 1, BenchPage::tr("how much of the work acts as serial")}, fraction_, drawn.serial_fraction());
    }

    PointChart* speedup_ = linked(new PointChart);
    PointChart* efficiency_ = linked(new PointChart);
    PointChart* fraction_ = linked(new PointChart);
    Card* speedup_card_ = new Card(BenchPage::tr("Speed-up"), {}, speedup_);
    Card* side_card_ = new Card(BenchPage::tr("Efficiency"), {}, efficiency_);
};

class SweepPage : public BenchPage {
public:
    explicit SweepPage(DeviceHub& devices) : BenchPage(Topic::sweep, devices) {
        add_tab(BenchPage::tr("Findings"), findings_, true);
        lay_cards(side_by_side({{card_, 1}}));
    }

private:
    void draw() override {
        const SpeedDrawing drawn = drawing(0);
        fill({card_, 0, BenchPage::tr("each device's time, from small to large")}, times_, drawn.sweep());
        fill({timeline(), 1, BenchPage::tr("where each device begins to pay")}, findings_, drawn.sweep_findings());
    }

    PointChart* times_ = linked(new PointChart);
    TextTable* findings_ = new TextTable;
    Card* card_ = new Card(BenchPage::tr("Time"), {}, times_);
};

class DividePage : public BenchPage {
public:
    explicit DividePage(DeviceHub& devices) : BenchPage(Topic::divide, devices) {
        add_tab(BenchPage::tr("Ways of thinking"), ways_, false);
        lay_cards(side_by_side({{cards_[0], 1}, {cards_[1], 1}}));
    }

private:
    void draw() override {
        for (std::size_t plan = 0; plan < cards_.size(); ++plan) {
            fill({cards_[plan], 0,
                  plan == 0 ? BenchPage::tr("what barriers cost an ADALINE that learns")
                            : BenchPage::tr("Net Divide against Loop Divide")},
                 charts_[plan], drawing(plan).divides());
        }
        fill({timeline(), 1, BenchPage::tr("integers and table look-up against multiply-add")}, ways_,
             drawing(2).variants());
    }

    std::array<PointChart*, 2> charts_{linked(new PointChart), linked(new PointChart)};
    RowChart* ways_ = linked(new RowChart);
    std::array<Card*, 2> cards_{new Card(BenchPage::tr("Training"), {}, charts_[0]),
                                new Card(BenchPage::tr("Thinking"), {}, charts_[1])};
};

class BeyondPage : public BenchPage {
public:
    explicit BeyondPage(DeviceHub& devices) : BenchPage(Topic::beyond, devices) {
        add_tab(BenchPage::tr("The model"), checks_, true);
        lay_cards(side_by_side({{card_, 1}}));
    }

private:
    void draw() override {
        const SpeedDrawing drawn = drawing(0);
        fill({card_, 0, BenchPage::tr("this computer's costs carried on to 1,024 workers")}, curves_,
             drawn.projection(shown_pick()));
        fill({timeline(), 1, BenchPage::tr("how well the model fits what was measured")}, checks_,
             drawn.projection_checks(shown_pick()));
    }

    PointChart* curves_ = linked(new PointChart);
    TextTable* checks_ = new TextTable;
    Card* card_ = new Card(BenchPage::tr("Beyond this computer"), {}, curves_);
};

} // namespace

BenchPage* make_bench_page(Topic topic, DeviceHub& devices) {
    switch (topic) {
    case Topic::race:
        return new RacePage(devices);
    case Topic::scaling:
        return new ScalingPage(devices);
    case Topic::sweep:
        return new SweepPage(devices);
    case Topic::divide:
        return new DividePage(devices);
    default:
        return new BeyondPage(devices);
    }
}

} // namespace neurarium
