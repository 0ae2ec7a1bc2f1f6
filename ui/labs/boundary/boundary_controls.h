// The Boundary lab's settings: its own, in among those of any net.
#pragma once

#include "ui/labs/boundary/plane_scene.h"
#include "ui/labs/boundary/plane_shelf.h"

#include <QObject>

class QAbstractButton;
class QMenu;
class QPushButton;

namespace neurarium {

class Choice;
class LearningCard;
class NumberSlider;
class Segmented;
class SettingsPanel;
class TrainingControls;
class WeightSliders;

using EntryChange = std::function<void(PlaneEntry&)>;

class BoundaryControls : public QObject {
    Q_OBJECT
public:
    BoundaryControls(SettingsPanel& panel, TrainingControls& training, LearningCard& curves);

    /// What was last asked for.
    void show_setup(BoundaryMode mode, const PlaneShelf& shelf, const HumSettings& hum);
    /// A multi-layer net's weights show only once the user has `picked` a neuron.
    void show_scene(const PlaneScene& scene, const std::vector<Job>& jobs, bool picked);
    WeightSliders& weights() const { return *weights_; }

signals:
    void mode_chosen(neurarium::BoundaryMode mode);
    void entry_chosen(int index);
    void open_wanted();
    /// It changes what the present entry's plane is made from.
    void entry_changed(const QString& what, const neurarium::EntryChange& change);
    void inputs_chosen(const neurarium::PlaneInputs& inputs);
    void rules_chosen(const std::vector<neurarium::Method>& rules);
    void track_chosen(int track);
    void crisp_chosen(bool crisp);
    void hum_chosen(const neurarium::HumSettings& hum);

private:
    void add_points(SettingsPanel& panel);
    void add_inputs(SettingsPanel& panel);
    void add_hum(SettingsPanel& panel);
    void show_table(const PlaneEntry& entry);

    Segmented* mode_ = nullptr;
    Choice* points_ = nullptr;
    NumberSlider* noise_ = nullptr;
    std::array<Choice*, 3> columns_{}; ///< across, up and the answer
    std::shared_ptr<const Dataset> listed_table_;
    Choice* inputs_ = nullptr;
    QMenu* input_menu_ = nullptr;
    Segmented* rule_ = nullptr;
    Segmented* track_ = nullptr;
    WeightSliders* weights_ = nullptr;
    NumberSlider* taps_ = nullptr;
    NumberSlider* strength_ = nullptr;
    Segmented* mains_ = nullptr;
    QPushButton* scatter_ = nullptr;
    QAbstractButton* crisp_ = nullptr;
    QWidget* pins_ = nullptr;
};

} // namespace neurarium
