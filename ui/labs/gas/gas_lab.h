// The Gas lab: neurons spreading over a cloud of points, by one method or by two side by side.
#pragma once

#include "core/examples/gas_jobs.h"
#include "ui/labs/gas/camera.h"
#include "ui/labs/gas/gas_picture_view.h"
#include "ui/labs/gas/gas_scene.h"
#include "ui/labs/gas/point_shelf.h"
#include "ui/labs/run_lab.h"

#include <QDeadlineTimer>

namespace neurarium {

class Card;
class GasCharts;
class GasControls;
class GasTools;
class GasView;
struct Offer;

class GasLab : public RunLab {
    Q_OBJECT
public:
    explicit GasLab(DeviceHub& devices);

    QString file_filter() const override;
    void import_file(const QString& path, const ReadOptions& choices) override;
    /// Settings and a seed make any run again, so only painted points can be lost.
    QString unsaved_edits() const override;
    void mark_saved() override;

protected:
    void show_snapshot(const Snapshot& snapshot) override;
    std::vector<Job> jobs_for_restart() const override;
    void add_own_part(Experiment& experiment) const override;
    void take_own_part(const Experiment& experiment) override;

private:
    static constexpr const char* file_topic = "file";

    class Change;
    class HandEdit;
    using TrackEdit = std::function<void(Job&, State&)>;
    /// Reverses one edit in a net that has learnt since. The track is as it was just before that edit.
    using TakeBack = std::function<void(Job&, State&, const Track&)>;

    /// How well one track's neurons fit at some recent moment.
    struct Judgement {
        GasFit fit;
        GasPicture photo;
    };
    struct Side {
        GasView* view = nullptr;
        Card* card = nullptr;
        GasPictureView* picture = nullptr;
        Card* picture_card = nullptr;
    };

    void add_exports();
    const Track& chosen_track() const;

    // In gas_lab_edits.cpp.
    void connect_hands(int side);
    void change(const GasJobs& next, const QString& setting);
    bool take(GasJobs next, bool restarts);
    void use_following_pace();
    void choose_points(int index, Movement movement, std::uint64_t seed);
    int neurons_suiting(const SharedPoints& points) const;
    GasJobs with_suitable_neurons(GasJobs next);
    void use_own_points(const SharedPoints& points);
    void read_points(const QString& path, const ReadOptions& choices, std::optional<bool> as_colours);
    void paint(const std::vector<Dab>& dabs, bool erasing);
    /// `side` −1 is every side.
    void edit_by_hand(const QString& name, int side, const TrackEdit& edit, const TakeBack& take_back);
    void lead_points(PlanePoint shift);

    bool racing(const Snapshot& snapshot) const;
    void judge_fit(const Snapshot& snapshot);
    bool focus_lens(const SharedPoints& points);
    void arrange_cards(const Snapshot& snapshot);
    void show_neurons();
    void show_side(const std::shared_ptr<const Snapshot>& now, int side);
    void show_status(const Snapshot& snapshot);

    PointShelf shelf_;
    SharedPoints points_; ///< the latest, even while the history shows an earlier stage of a painting
    std::array<Side, 2> sides_;
    GasTools* tools_;
    GasCharts* charts_;
    QBoxLayout* cards_;
    GasControls* controls_;
    QAction* points_export_ = nullptr;
    QAction* photo_export_ = nullptr;
    int gesture_ = 0;
    int own_neurons_ = opening_neurons; ///< the user's choice, to come back to after points that need fewer

    std::shared_ptr<const Lens> lens_;
    std::pair<const Dataset*, AxisChoice> lens_on_its_way_;
    std::optional<Viewpoint> viewpoint_to_show_; ///< an experiment's, until its points are on show
    ColumnRange pixel_range_;                    ///< of the lens's data, if that is bitmaps
    std::vector<Judgement> judgements_;
    std::shared_ptr<const Snapshot> judged_; ///< the moment that they describe
    QDeadlineTimer next_fit_;
    QDeadlineTimer next_charts_;
    Reader reader_{*this};
    Background fitter_{this};
    Background lens_maker_{this};
};

} // namespace neurarium
