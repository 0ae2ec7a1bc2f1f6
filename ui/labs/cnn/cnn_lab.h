// The CNN lab: draw a digit, look inside each layer, and watch the net learn. It has two nets: a trained one, which
// is the digit reader until a file replaces it, and the learner that Run trains.
#pragma once

#include "ui/labs/cnn/cnn_files.h"
#include "ui/labs/run_lab.h"

namespace neurarium {

class CnnCards;
class PenPad;

class CnnLab : public RunLab {
    Q_OBJECT
public:
    explicit CnnLab(DeviceHub& devices);

    QString file_filter() const override;
    void import_file(const QString& path, const ReadOptions& choices) override;

    const CnnScene& scene() const { return scene_; }

protected:
    void show_snapshot(const Snapshot& snapshot) override;
    std::vector<Job> jobs_for_restart() const override;
    std::vector<OwnData> own_data() const override;
    void add_own_part(Experiment& experiment) const override;
    void take_own_part(const Experiment& experiment) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void connect_cards();
    void connect_controls();
    void look();
    Placing placing_on_show() const;
    void show_status();
    void show_net(bool learner);
    void test_net();
    void change_job(const Job& job, const QString& what);
    bool take_job(const Job& job);
    void change_work(const QString& what, const std::function<void(CnnWork&)>& change);
    bool take_work(const CnnWork& work);
    void change_filter(int filter, const std::vector<double>& taps);
    void keep_drawing(int digit);
    void forget_drawing();

    void put_on_pad(const Dataset& pictures, int row);
    void take_pictures(const QString& name, Dataset pictures);
    void read_image(const std::string& path, std::int64_t index);
    OwnData own_filters() const;
    void replace_trained(const QString& what, const std::shared_ptr<const CnnModel>& net, const QString& name);

    CnnScene scene_;
    CnnWork work_;
    const CnnWork first_work_ = work_;      ///< with the digit reader
    std::shared_ptr<const Dataset> unseen_; ///< generated, but never learnt from
    std::shared_ptr<const Dataset> learning_from_;
    Coverage first_drawing_;
    std::optional<ImageFile> image_file_;
    std::optional<int> chosen_output_; ///< until the image changes
    bool learner_on_show_ = false;
    std::shared_ptr<const Snapshot> last_shown_;
    std::shared_ptr<const Cnn> tested_;
    std::optional<double> accuracy_;
    int examples_shown_ = 0;

    CnnControls* controls_;
    CnnCards* cards_;
    PenPad* pad_;
    Reader reader_{*this};
    Background tester_{this};
};

} // namespace neurarium
