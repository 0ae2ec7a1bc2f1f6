// The settings of the pages that run benchmarks. A page has a few in sight, and the others that apply folded away.
#pragma once

#include "ui/labs/speed/speed_setup.h"

#include <QObject>

#include <functional>
#include <map>

class QWidget;

namespace neurarium {

class DeviceHub;
class NumberSlider;
class SettingsPanel;
struct SliderRange;

class SpeedControls : public QObject {
    Q_OBJECT
public:
    SpeedControls(SettingsPanel& panel, const DeviceHub& devices, QObject* owner);

    /// Without a topic they all hide.
    void show_setup(std::optional<Topic> topic, const SpeedSetup& setup);

signals:
    void edited(const neurarium::SpeedSetup& setup);

private:
    /// Where a setting shows, with a letter for each Topic: S in sight, F folded away, and - not at all.
    using Places = std::string_view;
    struct Knob {
        QWidget* control = nullptr;
        Places places;
        bool folded = false;
        std::function<bool()> show; ///< brings the control up to date, and says whether it applies to this work
    };

    void add_work_knobs();
    void add_shape_knobs();
    void add_question_knobs();
    void add_barrier_knobs();
    void add_device_knobs();
    void add_timing_knobs();

    /// Each setting is made once in sight and once folded away, if some page wants it there.
    bool wanted(Places places) const;
    void add_segments(Places places, const QString& title, const QStringList& choices, const QString& tip,
                      const std::function<std::optional<int>()>& get, const std::function<void(int)>& set);
    void add_list(Places places, const QString& title, const QString& tip,
                  const std::function<std::pair<QStringList, int>()>& get, const std::function<void(int)>& set);
    void add_number(Places places, const QString& title, const SliderRange& range, const QString& tip,
                    const std::function<std::optional<double>(NumberSlider&)>& get,
                    const std::function<void(double)>& set);

    SettingsPanel& panel_;
    const DeviceHub& devices_;
    std::vector<Knob> knobs_;
    QWidget* fold_ = nullptr;
    std::optional<Topic> topic_;
    SpeedSetup setup_;
    std::map<Workload, std::optional<Divide>> divides_; ///< as the user left each other work
    bool any_cost_ = false;                             ///< the user has asked for the slider
};

} // namespace neurarium
