#include "ui/labs/speed/speed_lab.h"

#include "ui/labs/speed/bench_pages.h"
#include "ui/labs/speed/code_page.h"
#include "ui/labs/speed/page_settings.h"
#include "ui/labs/speed/reduction_page.h"
#include "ui/labs/speed/speed_controls.h"
#include "ui/labs/transport.h"
#include "ui/views/banner.h"
#include "ui/views/controls.h"
#include "ui/views/numbers.h"
#include "ui/views/parts.h"
#include "ui/views/settings_panel.h"

#include <QAction>
#include <QHideEvent>
#include <QProgressBar>
#include <QStackedLayout>

#include <algorithm>

namespace neurarium {
namespace {

constexpr int progress_places = 1000;
constexpr const char* measuring_topic = "measuring";

bool pool_failed(const SpeedResults& results) {
    for (const Benchmark& benchmark : results.benchmarks)
        for (const SpeedSeries& series : benchmark.series)
            for (const Measurement& point : series.points)
                if (point.device.spec.kind == DeviceKind::mpi && point.standing == Standing::failed &&
                    point.device.available())
                    return true;
    return false;
}

} // namespace

SpeedLab::SpeedLab(DeviceHub& devices)
    : Lab(devices), measure_(new MainButton(tr("Measure"), tr("Stop"), "stop")), progress_(new QProgressBar),
      stack_(new QStackedLayout), setup_(usual_setup()), study_(study_setup(DivideStudy::classic_in_brief)) {
    measure_->setToolTip(tr("Check the answers, and then time the work (Space)"));
    progress_->setAccessibleName(tr("Progress"));
    progress_->setRange(0, progress_places);
    progress_->setTextVisible(false);
    QSizePolicy keeps_its_place(QSizePolicy::Ignored, QSizePolicy::Fixed);
    keeps_its_place.setRetainSizeWhenHidden(true);
    progress_->setSizePolicy(keeps_its_place);
    progress_->hide();
    set_cards(stack_);

    remove_overlays_ = settings()->add({}, make_button(tr("Remove overlays")),
                                       tr("Stop showing the results that were opened from files."));
    connect(remove_overlays_, &QPushButton::clicked, this, [this] {
        overlays_.clear();
        show_page();
        note_change(Effort::looking);
    });
    make_pages();
    controls_ = new SpeedControls(*settings(), devices, this);
    connect(controls_, &SpeedControls::edited, this, [this](const SpeedSetup& setup) {
        setup_of(current()) = setup;
        show_page();
        note_change();
    });
    connect(&devices, &DeviceHub::listed, this, &SpeedLab::show_page);

    tool_bar()->addWidget(measure_);
    tool_bar()->addWidget(tabs_, 6);
    tool_bar()->addWidget(progress_, 1);
    const auto toggle = [this] { measuring_ != nullptr ? finish() : measure(); };
    connect(measure_, &QPushButton::clicked, this, toggle);
    add_command(tr("&Measure or Stop"), Qt::Key_Space, toggle)->setAutoRepeat(false);
    const int count = static_cast<int>(pages_.size());
    add_command(tr("&Next Page"), Qt::CTRL | Qt::Key_Tab, [this, count] { turn_to((tabs_->index() + 1) % count); });
    add_command(tr("&Previous Page"), Qt::CTRL | Qt::SHIFT | Qt::Key_Tab,
                [this, count] { turn_to((tabs_->index() + count - 1) % count); });
    add_exports();
    show_page();
}

// The pages outlive this part of the lab, and must not call into it as they go.
SpeedLab::~SpeedLab() {
    for (const Page& page : pages_)
        page.page->disconnect(this);
}

void SpeedLab::make_pages() {
    add_page("race", make_bench_page(Topic::race, devices()));
    add_page("scaling", make_bench_page(Topic::scaling, devices()));
    add_page("sweep", make_bench_page(Topic::sweep, devices()));
    add_page("divide", make_bench_page(Topic::divide, devices()));
    add_page("beyond", make_bench_page(Topic::beyond, devices()));
    add_page("reduction", reduction_ = new ReductionPage(devices()));
    add_page("code", code_ = new CodePage(devices()));
    tabs_ = new Segmented(
        {tr("Race"), tr("Scaling"), tr("Sweep"), tr("Divide"), tr("Beyond"), tr("Reduction"), tr("Code")});
    on_look(tabs_, [this] { tabs_->setMaximumWidth(em(42)); });
    tabs_->setAccessibleName(tr("Page"));
    tabs_->setToolTip(tr("The lab's pages (Ctrl+Tab)"));
    connect(tabs_, &Segmented::chosen, this, &SpeedLab::turn_to);
}

void SpeedLab::add_page(const std::string& id, SpeedPage* page) {
    pages_.push_back({id, page, qobject_cast<BenchPage*>(page)});
    stack_->addWidget(page);
    for (const SpeedPage::Setting& setting : page->settings())
        settings()->add(setting.title, setting.control, setting.tip);
    write_page_settings(*page, id + '.', usual_page_settings_);
    connect(page, &SpeedPage::progressed, this, [this](double share) {
        progress_->setValue(qRound(share * progress_places));
        if (share > 0)
            note_change(Effort::measurement);
    });
    connect(page, &SpeedPage::finished, this, &SpeedLab::conclude);
    connect(page, &SpeedPage::troubled, this, [this, page](const Trouble& trouble) {
        banner()->warn(trouble, {}, measuring_topic);
        if (page == reduction_ && reduction_->uses_pool())
            ask_if_pool_needs_port([this] { measure(); });
    });
    connect(page, &SpeedPage::status_changed, this, &SpeedLab::show_status);
}

const SpeedLab::Page& SpeedLab::current() const {
    return pages_.at(stack_->currentIndex());
}

SpeedSetup& SpeedLab::setup_of(const Page& page) {
    return page.bench != nullptr && page.bench->topic() == Topic::divide ? study_ : setup_;
}

std::shared_ptr<const SpeedResults> SpeedLab::results() const {
    return current().bench != nullptr ? current().bench->outcome().results : nullptr;
}

void SpeedLab::turn_to(int page) {
    finish();
    banner()->withdraw(measuring_topic);
    const SpeedPick* picked = current().bench != nullptr ? current().bench->picked() : nullptr;
    if (pages_.at(page).page == code_ && picked != nullptr)
        code_->show_work(picked->measurement->work, picked->measurement->device.spec);
    else if (pages_.at(page).page == code_ && current().bench != nullptr)
        code_->show_work(setup_of(current()).work, {.kind = DeviceKind::openmp});
    tabs_->set_index(page);
    stack_->setCurrentIndex(page);
    show_page();
}

void SpeedLab::show_page() {
    const Page& shown = current();
    for (const Page& page : pages_)
        for (const SpeedPage::Setting& setting : page.page->settings())
            SettingsPanel::set_shown(setting.control, &page == &shown);
    SettingsPanel::set_shown(remove_overlays_, shown.bench != nullptr && !overlays_.empty());
    controls_->show_setup(shown.bench != nullptr ? std::optional(shown.bench->topic()) : std::nullopt, setup_of(shown));
    if (shown.bench != nullptr)
        shown.bench->show_setup(setup_of(shown), overlays_);
    measure_->setEnabled(shown.page->measures());
    table_export_->setEnabled(shown.page->measures());
    json_export_->setEnabled(shown.bench != nullptr);
    trace_export_->setEnabled(shown.bench != nullptr);
    show_status();
}

void SpeedLab::show_status() {
    set_status(current().page->status());
    set_aside(machine_text(results() ? results()->machine : here_));
}

void SpeedLab::measure() {
    finish();
    if (!current().page->measures())
        return;
    measuring_ = current().page;
    devices().set_timing(true);
    measure_->show_working(true);
    progress_->setValue(0);
    progress_->show();
    banner()->hide();
    measuring_->measure();
}

void SpeedLab::conclude() {
    finish();
    const std::shared_ptr<const SpeedResults> measured = results();
    if (measured)
        note_change(Effort::measurement);
    if (!measured || banner()->trouble())
        return;
    if (measured->noisy)
        banner()->inform(tr("These times may be too long."),
                         measured->warnings.empty() ? QString() : text_of(measured->warnings.front()),
                         {{tr("Measure again"), [this] { measure(); }}}, measuring_topic);
    if (pool_failed(*measured))
        ask_if_pool_needs_port([this] { measure(); });
}

void SpeedLab::finish() {
    if (measuring_ == nullptr)
        return;
    std::exchange(measuring_, nullptr)->stop();
    devices().set_timing(false);
    measure_->show_working(false);
    progress_->hide();
    show_status();
    note_change(Effort::looking);
}

void SpeedLab::hideEvent(QHideEvent* event) {
    if (!event->spontaneous()) // minimising the window is no reason to stop
        finish();
}

} // namespace neurarium
