// The Boundary lab: one neuron or a multi-layer net learns to divide a plane, and ADALINE learns to cancel hum.
#pragma once

#include "ui/labs/boundary/plane_scene.h"
#include "ui/labs/boundary/plane_shelf.h"
#include "ui/labs/net_lab.h"

#include <map>

namespace neurarium {

class BoundaryCards;
class BoundaryControls;

class BoundaryLab : public NetLab {
    Q_OBJECT
public:
    explicit BoundaryLab(DeviceHub& devices);

    void import_file(const QString& path, const ReadOptions& choices) override;

protected:
    void show_snapshot(const Snapshot& snapshot) override;
    std::vector<Job> jobs_for_restart() const override;
    std::vector<OwnData> own_data() const override;
    void add_own_part(Experiment& experiment) const override;
    void take_own_part(const Experiment& experiment) override;

private:
    /// All that it takes to begin again, and so to undo.
    struct Setup {
        BoundaryMode mode = BoundaryMode::layers;
        PlaneShelf shelf;
        std::vector<Job> jobs;
        std::optional<HumSettings> hum; ///< that the jobs were made with, if not the present one
    };
    struct HeldNeuron {
        int track = 0;
        NeuronPlace place;
        std::vector<float> before; ///< its weights, and then its bias
        std::vector<float> now;
    };

    void connect_views();
    void add_exports();
    void connect_points();
    void show_scene();
    void show_findings(const SharedFindings& findings);
    void reshape(const std::function<void(std::vector<int>&)>& change);
    /// Part of a gesture, which finish_gesture() makes undoable. `numbers` are pairs of input and value.
    void set_numbers(int track, std::initializer_list<std::pair<int, double>> numbers);
    void put_neuron(const HeldNeuron& neuron, const std::vector<float>& numbers);
    void finish_gesture(const QString& what);

    Setup setup() const { return {mode_, shelf_, jobs_for_restart(), hum_}; }
    std::vector<Job> usual_jobs(BoundaryMode mode, const PlaneEntry& entry) const;
    void give_plane(std::vector<Job>& jobs, const std::shared_ptr<const Plane>& plane) const;
    bool begin(Setup next);
    void begin_undoably(const Setup& next, const QString& what);
    /// Goes on learning, with that shelf's points.
    bool go_on(const PlaneShelf& shelf);
    void take_shelf(const PlaneShelf& shelf);
    void use_watching_pace();
    void choose_mode(BoundaryMode mode);
    void choose_entry(PlaneShelf shelf, const QString& what);
    void change_points(const std::function<void(Plane&)>& change);

    BoundaryMode mode_ = BoundaryMode::layers;
    PlaneShelf shelf_ = builtin_planes();
    HumSettings hum_;
    /// The plane that each data set in the history was made from.
    mutable std::map<std::weak_ptr<const Dataset>, std::shared_ptr<const Plane>, std::owner_less<>> planes_;
    std::shared_ptr<const Plane> plane_; ///< as last asked for, or of the moment that history shows
    PlaneScene scene_;
    bool neuron_picked_ = false;
    std::optional<PlaneShelf> before_gesture_;
    std::optional<HeldNeuron> held_;
    std::shared_ptr<std::vector<WeightTrail>> trails_; ///< only the finder touches them

    BoundaryCards* cards_;
    BoundaryControls* controls_;
    QAction* save_points_ = nullptr;
    Background finder_{this};
    Reader reader_{*this};
};

} // namespace neurarium
