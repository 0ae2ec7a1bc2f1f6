// The settings of a perceptron, an ADALINE or a multi-layer net. Each shows while it applies to the jobs, and reports
// how the user wants them changed. A lab adds them to its panel in the order that suits it.
#pragma once

#include "ui/labs/setting_controls.h"

namespace neurarium {

class Segmented;

/// What the controls show.
struct TrainingFacts {
    std::vector<Job> jobs;  ///< as last asked for
    double rate = 0;        ///< of the next step
    double stable_rate = 0; ///< ADALINE's bound
    bool streaming = false; ///< the samples come once each, as they are recorded

    const Job& job() const { return jobs.front(); }
};

class TrainingControls : public QObject {
    Q_OBJECT
public:
    TrainingControls(SettingsPanel& panel, QObject* owner);

    void add_layers(int most_layers, int most_neurons);
    /// What the tables of settings put in sight.
    void add_main();
    void add_rate();
    void add_stride();
    void add_stop();
    void add_seed();
    void add_rest();

    void show_facts(const TrainingFacts& facts);
    bool steps_by_epoch() const;

signals:
    /// The run goes on from where it is.
    void edited(const neurarium::JobChange& change);
    /// It concerns the start, so the run begins again.
    void restarted(const neurarium::JobChange& change);
    void layers_typed(const std::vector<int>& hidden);
    void refused(const QString& why);

private:
    using Applies = bool (*)(const TrainingFacts&);
    using Show = std::function<void(const TrainingFacts&)>;

    void follow(QWidget* control, Applies applies, Show show);
    void add_choice(const QString& title, const QStringList& choices, const QString& tip, Applies applies,
                    const std::function<int(const Job&)>& get, const std::function<void(Job&, int)>& set);
    void add_start();

    SettingsPanel& panel_;
    SettingControls* listed_;
    std::vector<Show> shows_;
    Segmented* stride_ = nullptr;
};

} // namespace neurarium
