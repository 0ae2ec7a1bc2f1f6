// The CNN lab: draw a digit, look inside each layer, and watch the net learn. It has two nets: a trained one, which
// is the digit reader until a file replaces it, and the learner that Run trains.
#pragma once

#include "core/models/cnn_model.h"
#include "ui/labs/cnn/cnn_controls.h"
#include "ui/labs/cnn/scene.h"
#include "ui/labs/run_lab.h"

class QPushButton;

namespace neurarium {

class Card;
class CurveChart;
class LayersView;
class PenPad;
class PicturesView;
class ProductsView;
class ScoreView;

class CnnLab : public RunLab {
    Q_OBJECT
public:
    explicit CnnLab(DeviceHub& devices);

    QString file_filter() const override;
    void import_file(const QString& path, const ReadOptions& choices) override;
    QString unsaved_edits() const override;
    void mark_saved() override;

    const CnnScene& scene() const { return scene_; }

protected:
    void show_snapshot(const Snapshot& snapshot) override;
    std::vector<Job> jobs_for_restart() const override;
    void add_own_part(Experiment& experiment) const override;
    void take_own_part(const Experiment& experiment) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    static constexpr MapSpot first_spot{0, 2 * Cnn::map_side + 7};

    /// What the user has made or opened, besides the pad and the job. Undoing is putting an earlier one back.
    struct Desk {
        std::shared_ptr<const CnnModel> given;
        QString given_name;
        std::shared_ptr<const Dataset> drawings;
        std::shared_ptr<const Dataset> opened_set;
        CnnDiet diet = CnnDiet::generated;
    };
    /// An in.csv, whose images take the pad's place until the next stroke.
    struct ImageFile {
        std::string path;
        std::int64_t count = 0;
        std::int64_t index = 0;
        std::vector<double> pixels;
    };

    // cnn_lab_cards.cpp
    QLayout* make_cards();
    QWidget* make_draw_panel();
    QWidget* make_cell_panel();
    void arrange_cards();
    void show_scene();
    void point_at(MapSpot spot);
    void slide(bool sliding);
    void show_learning(const Snapshot& snapshot);
    void show_status();

    // cnn_lab.cpp
    void connect_controls();
    void look();
    void show_net(bool learner);
    void test_net();
    void change_job(const Job& job, const QString& what);
    bool take_job(const Job& job);
    void change_desk(const QString& what, const std::function<void(Desk&)>& change);
    bool take_desk(const Desk& desk);
    void change_filter(int filter, const std::vector<double>& taps);
    void keep_drawing(int digit);
    void forget_drawing();

    // cnn_lab_files.cpp
    void add_exports();
    void put_on_pad(const Dataset& pictures, int row);
    void take_pictures(const QString& name, Dataset pictures);
    void read_image(const std::string& path, std::int64_t index);
    void save_scores(const std::string& path);
    QString unsaved_filters() const;
    void replace_given(const QString& what, const std::shared_ptr<const CnnModel>& net, const QString& name);
    Placing placing_on_show() const;
    CnnModel model_on_show() const;

    CnnScene scene_;
    Desk desk_;
    const Desk first_desk_ = desk_; ///< with the digit reader
    std::shared_ptr<const Dataset> generated_;
    std::shared_ptr<const Dataset> unseen_; ///< generated too, but never learnt from
    std::shared_ptr<const Dataset> learning_from_;
    std::shared_ptr<const Dataset> saved_drawings_;
    std::shared_ptr<const CnnModel> saved_given_;
    Coverage first_drawing_;
    std::optional<ImageFile> image_file_;
    std::optional<int> chosen_output_; ///< until the image changes
    bool learner_on_show_ = false;
    std::shared_ptr<const Snapshot> last_shown_;
    std::shared_ptr<const Cnn> tested_;
    std::optional<double> accuracy_;
    int examples_shown_ = 0;

    CnnControls* controls_;
    PenPad* pad_ = nullptr;
    LayersView* layers_ = nullptr;
    ProductsView* products_ = nullptr;
    PicturesView* pictures_ = nullptr;
    CurveChart* curves_ = nullptr;
    Card* sight_card_ = nullptr;
    Card* score_card_ = nullptr;
    Card* cell_card_ = nullptr;
    QBoxLayout* lower_cards_ = nullptr;
    QBoxLayout* right_cards_ = nullptr;
    QPushButton* slide_button_ = nullptr;
    QAction* save_drawings_ = nullptr;
    QAction* save_model_ = nullptr;
    QTimer slider_;
    Reader reader_{*this};
    Background scorer_{this};
    Background tester_{this};
};

} // namespace neurarium
