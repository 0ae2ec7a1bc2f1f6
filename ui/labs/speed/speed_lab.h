// The Speed lab: pages that measure what parallel workers bring, and explain it.
#pragma once

#include "core/experiments/view_choices.h"
#include "ui/labs/lab.h"
#include "ui/labs/speed/bench_page.h"

class QProgressBar;
class QPushButton;
class QStackedLayout;

namespace neurarium {

class CodePage;
class MainButton;
class ReductionPage;
class Segmented;
class SpeedControls;

class SpeedLab : public Lab {
    Q_OBJECT
public:
    explicit SpeedLab(DeviceHub& devices);
    ~SpeedLab() override;

    void run_to_end() override { measure(); }
    QString file_filter() const override;
    /// Saved results open as an overlay, on the page that shows them, with the settings that would repeat them here.
    void import_file(const QString& path, const ReadOptions& choices) override;
    bool keeps_experiments() const override { return true; }
    Experiment capture() const override;

    /// What the page on show has measured; null if nothing.
    std::shared_ptr<const SpeedResults> results() const;

protected:
    void take_experiment(const Experiment& experiment) override;
    void hideEvent(QHideEvent* event) override;

private:
    struct Page {
        std::string id; ///< as experiments name it
        SpeedPage* page = nullptr;
        BenchPage* bench = nullptr; ///< the same, if it runs benchmarks
    };

    void make_pages();
    void add_page(const std::string& id, SpeedPage* page);
    void add_exports();
    const Page& current() const;
    SpeedSetup& setup_of(const Page& page);
    void turn_to(int page);
    void show_page();
    void show_status();

    void measure();
    void conclude();
    void finish();

    void add_overlay(const QString& path, SpeedResults results);
    SpeedResults results_to_export() const;

    MainButton* measure_;
    QProgressBar* progress_;
    Segmented* tabs_ = nullptr;
    QStackedLayout* stack_;
    std::vector<Page> pages_;
    ReductionPage* reduction_ = nullptr;
    CodePage* code_ = nullptr;
    SpeedControls* controls_ = nullptr;
    QPushButton* remove_overlays_ = nullptr;
    QAction* table_export_ = nullptr;
    QAction* json_export_ = nullptr;
    QAction* trace_export_ = nullptr;

    ViewChoices usual_page_settings_;
    MachineFacts here_ = this_machine();
    SpeedSetup setup_;
    SpeedSetup study_; ///< the Divide page's
    std::vector<SpeedOverlay> overlays_;
    SpeedPage* measuring_ = nullptr;
    Reader reader_{*this};
};

} // namespace neurarium
