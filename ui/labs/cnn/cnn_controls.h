// The CNN lab's settings. They show a job, and report how the user wants it changed.
#pragma once

#include "core/learning/job.h"

#include <QObject>

class QCheckBox;

namespace neurarium {

class Choice;
class NumberSlider;
class SeedBox;
class Segmented;
class SettingControls;
class SettingsPanel;

/// In the order of their list.
enum class TrainingSet { generated, mixed, drawings, file };

class CnnControls : public QObject {
    Q_OBJECT
public:
    explicit CnnControls(SettingsPanel& panel);

    void show_job(const Job& job, std::int64_t step);
    void show_nets(const QString& trained, bool learner_on_show, bool reader_replaced);
    /// `file` is empty until a set has been opened.
    void show_training_set(TrainingSet training_set, int drawings, const QString& file);
    /// Of an in.csv; a count of 0 hides the control.
    void show_images(std::int64_t index, std::int64_t count);
    bool centring() const;

signals:
    void net_chosen(bool learner);
    void reader_wanted();
    void training_set_chosen(neurarium::TrainingSet training_set);
    void file_wanted();
    void image_chosen(std::int64_t index);
    void pen_chosen(double pixels);
    void centring_changed();
    void start_chosen(bool from_trained);
    void job_changed(const neurarium::Job& job, const QString& what);

private:
    NumberSlider* add_slider(SettingsPanel& panel, NumberSlider* slider, const QString& tip,
                             void (*set)(CnnSettings& settings, double value));

    Job job_;
    Choice* net_;
    NumberSlider* image_;
    QCheckBox* centring_;
    Choice* training_set_;
    NumberSlider* rate_;
    QCheckBox* falling_;
    NumberSlider* steps_;
    SeedBox* seed_;
    Segmented* start_;
    SettingControls* listed_;
};

} // namespace neurarium
