#include "ui/labs/cnn/cnn_lab.h"

#include "core/data/digits.h"
#include "core/learning/cnn/algorithm.h"
#include "ui/labs/cnn/pen_pad.h"
#include "ui/labs/cnn/products_view.h"
#include "ui/labs/cnn/scene_views.h"
#include "ui/labs/titles.h"
#include "ui/views/banner.h"
#include "ui/views/card.h"
#include "ui/views/numbers.h"

#include <QUndoStack>

#include <algorithm>
#include <cmath>

namespace neurarium {
namespace {

constexpr int unseen_digits = 300;
constexpr std::uint64_t unseen_seed = 2;

} // namespace

CnnLab::CnnLab(DeviceHub& devices)
    : RunLab(devices), desk_{.given = std::make_shared<CnnModel>(load_cnn(digit_reader_name)),
                             .given_name = tr("The digit reader"),
                             .drawings = std::make_shared<Dataset>(no_drawings())},
      generated_(std::make_shared<Dataset>(make_pen_digits(usual_pen_digits, 1))),
      unseen_(std::make_shared<Dataset>(make_pen_digits(unseen_digits, unseen_seed))), learning_from_(generated_),
      saved_drawings_(desk_.drawings), saved_given_(desk_.given), controls_(new CnnControls(*settings())) {
    set_cards(make_cards());
    add_exports();
    connect_controls();
    restart({{generated_, CnnSettings{}}});
    scene_.spot = first_spot;
    // A 3 that leans and is off centre, so that there is something to put right.
    pad_->write({{40, 30}, {52, 20}, {69, 23}, {66, 40}, {45, 45}, {45, 45}, {66, 47}, {64, 67}, {44, 72}, {32, 62}});
    first_drawing_ = pad_->drawing();
}

void CnnLab::connect_controls() {
    connect(pad_, &PenPad::changed, this, [this] {
        image_file_.reset();
        chosen_output_.reset();
        look();
    });
    connect(pad_, &PenPad::edited, this, [this](const Coverage& before) {
        remember(
            tr("draw"), [this, before] { pad_->set_drawing(before); },
            [this, after = pad_->drawing()] { pad_->set_drawing(after); });
        // A patch that the new drawing leaves blank would show 25 products of nothing.
        const std::span<const double> map = scene_.map(scene_.spot.filter);
        const auto strongest = std::ranges::max_element(map);
        if (!scene_.sliding && std::abs(map[scene_.spot.cell]) < 0.02 * *strongest) {
            scene_.spot.cell = static_cast<int>(strongest - map.begin());
            show_scene();
        }
    });
    connect(pictures_, &CellView::picked, this,
            [this](int cell) { just_look([&] { put_on_pad(*learning_from_, pictures_->row_of(cell)); }); });
    connect(products_, &ProductsView::tap_typed, this, [this](int filter, int tap, double value) {
        std::vector<double> taps(scene_.net->filter(filter).begin(), scene_.net->filter(filter).end());
        taps[tap] = value;
        change_filter(filter, taps);
    });
    connect(controls_, &CnnControls::net_chosen, this, &CnnLab::show_net);
    connect(controls_, &CnnControls::reader_wanted, this,
            [this] { replace_given(tr("go back to the digit reader"), first_desk_.given, first_desk_.given_name); });
    connect(controls_, &CnnControls::pen_chosen, pad_, &PenPad::set_pen_width);
    connect(controls_, &CnnControls::centring_changed, this, &CnnLab::look);
    connect(controls_, &CnnControls::job_changed, this, &CnnLab::change_job);
    connect(controls_, &CnnControls::file_wanted, this, [this] {
        look(); // which puts the list back
        ask_for_file();
    });
    connect(controls_, &CnnControls::image_chosen, this, [this](std::int64_t index) {
        if (image_file_)
            read_image(image_file_->path, index);
    });
    connect(controls_, &CnnControls::diet_chosen, this,
            [this](CnnDiet diet) { change_desk(tr("change the pictures"), [diet](Desk& desk) { desk.diet = diet; }); });
    connect(controls_, &CnnControls::start_chosen, this, [this](bool from_given) {
        Job job = jobs().front();
        std::get<CnnSettings>(job.settings).start = from_given ? std::optional(desk_.given->net) : std::nullopt;
        change_job(job, tr("change the start"));
    });
}

void CnnLab::look() {
    const std::shared_ptr<const Snapshot> now = snapshot();
    const bool learner = learner_on_show_ && now;
    scene_.net = learner ? std::shared_ptr<const Cnn>(now, &now->state().cnn().net)
                         : std::shared_ptr<const Cnn>(desk_.given, &desk_.given->net);
    scene_.untrained = learner && now->state().step == 0 && !now->job().cnn().start;
    scene_.classes.clear();
    for (const std::string& name : learner ? now->job().data->classes : desk_.given->classes)
        scene_.classes << text_of(name);

    Centred seen{pad_->drawing()};
    if (const Placing placing = placing_on_show(); controls_->centring() && !image_file_) {
        if (is_centred_by_cnn(placing))
            seen = centre_and_size(seen.picture);
        else if (placing != Placing::whole)
            seen.picture = prepared(views_of_ink(seen.picture), {placing}, centred_grid);
    }
    pad_->show_frame(seen.frame);
    pad_->set_aside(image_file_.has_value());
    const std::vector<float>& drawn = seen.picture.amounts;
    scene_.pass =
        look_inside(*scene_.net, image_file_ ? image_file_->pixels : std::vector<double>(drawn.begin(), drawn.end()));
    scene_.output =
        std::min<int>(chosen_output_.value_or(top_score(scene_.scores())), static_cast<int>(scene_.classes.size()) - 1);

    controls_->show_job(jobs().front(), now ? now->step : 0);
    controls_->show_nets(desk_.given_name, learner_on_show_, desk_.given != first_desk_.given);
    controls_->show_diet(desk_.diet, desk_.drawings->rows,
                         desk_.opened_set ? text_of(desk_.opened_set->name) : QString());
    controls_->show_images(image_file_ ? image_file_->index : 0, image_file_ ? image_file_->count : 0);
    pictures_->show_pictures(learning_from_);
    test_net();
    show_scene();
    show_status();
}

void CnnLab::show_net(bool learner) {
    if (!learner)
        run().pause();
    if (std::exchange(learner_on_show_, learner) != learner)
        accuracy_.reset();
    look();
}

void CnnLab::test_net() {
    if (std::exchange(tested_, scene_.net) == scene_.net)
        return;
    if (model_on_show().classes != unseen_->classes) {
        tester_.cancel();
        accuracy_.reset();
        return;
    }
    tester_.follow(
        [net = tested_, digits = unseen_](const std::stop_token&) {
            return judge_cnn(cnn_scores(*net, *digits), digits->labels, Cnn::outputs).accuracy;
        },
        [this](double accuracy) {
            accuracy_ = accuracy;
            show_status();
        });
}

void CnnLab::show_snapshot(const Snapshot& snapshot) {
    const std::shared_ptr<const Snapshot> before = std::exchange(last_shown_, this->snapshot());
    // Whatever sets the run moving is a wish to watch it.
    if (before && before->activity != Activity::running &&
        (snapshot.activity == Activity::running || snapshot.step != before->step)) {
        learner_on_show_ = true;
        if (before->step == 0)
            cell_card_->set_current_tab(1);
    }
    look();
    show_learning(snapshot);
    const Stop stop = snapshot.state().stopped;
    if (stop != Stop::diverged && !(stop == Stop::limit && cnn_is_dead(snapshot.job(), snapshot.state())))
        return banner()->withdraw("diverged");
    const Offer calmer{tr("Start again at a safe rate"), [this] {
                           Job job = jobs_for_restart().front();
                           std::get<CnnSettings>(job.settings).rate.reset();
                           restart({job});
                       }};
    if (!before || before->state().stopped != stop)
        banner()->warn(
            {tr("The net has stopped learning.").toStdString(), explain_cnn_ending(snapshot.job(), snapshot.state())},
            {calmer}, "diverged");
}

// History may be showing an earlier set of pictures. Starting again must not leave the later drawings behind.
std::vector<Job> CnnLab::jobs_for_restart() const {
    Job job = jobs().front();
    job.data = learning_from_;
    return {job};
}

void CnnLab::change_job(const Job& job, const QString& what) {
    const Job before = jobs().front();
    if (job != before && take_job(job))
        remember(
            what, [this, before] { take_job(before); }, [this, job] { take_job(job); });
}

bool CnnLab::take_job(const Job& job) {
    const Job& before = jobs().front();
    const bool same_start = job.seed == before.seed && job.cnn().start == before.cnn().start;
    Job next = job;
    next.data = learning_from_; // a change in the past drops the history after it, but not the drawings kept then
    const bool taken = same_start ? edit({next}) : restart({next});
    look();
    return taken;
}

void CnnLab::change_desk(const QString& what, const std::function<void(Desk&)>& change) {
    const Desk before = desk_;
    Desk after = desk_;
    if (attempt([&] { change(after); }) && take_desk(after))
        remember(
            what, [this, before] { take_desk(before); }, [this, after] { take_desk(after); });
    look();
}

bool CnnLab::take_desk(const Desk& desk) {
    const bool own = desk.diet == CnnDiet::mixed || desk.diet == CnnDiet::drawings;
    if (own && desk.drawings->rows == 0) {
        banner()->inform(tr("You have kept no drawings yet."), tr("Draw a digit, and say with Keep which it is."));
        return false;
    }
    const bool other_set = desk.diet != desk_.diet || desk.opened_set != desk_.opened_set;
    if (other_set || (own && desk.drawings != desk_.drawings)) {
        Job job = jobs().front();
        job.data = desk.diet == CnnDiet::generated ? generated_
                   : desk.diet == CnnDiet::file    ? desk.opened_set
                   : desk.diet == CnnDiet::mixed   ? std::make_shared<Dataset>(mixed_with(*generated_, *desk.drawings))
                                                   : desk.drawings;
        if (!(other_set ? restart({job}) : edit({job})))
            return false;
        learning_from_ = job.data;
    }
    const bool other_net = desk.given != desk_.given;
    desk_ = desk;
    show_net(learner_on_show_ && !other_net);
    return true;
}

void CnnLab::change_filter(int filter, const std::vector<double>& taps) {
    if (std::ranges::any_of(taps, [](double tap) { return std::abs(tap) > 1e6; }))
        return banner()->warn({tr("A filter's numbers must be within ±1,000,000.").toStdString()});
    if (!learner_on_show_)
        return change_desk(tr("change a filter"), [&](Desk& desk) {
            CnnModel model = *desk.given;
            std::ranges::copy(taps, model.net.filter(filter).begin());
            desk.given = std::make_shared<CnnModel>(std::move(model));
            desk.given_name = edited_title(desk.given_name);
        });
    const auto setter = [this, filter](std::span<const double> values) {
        return [this, filter, values = std::vector(values.begin(), values.end())] {
            run().edit_tracks([filter, values](std::vector<Track>& tracks) {
                std::ranges::copy(values, std::get<CnnState>(tracks.front().state.net).net.filter(filter).begin());
            });
        };
    };
    remember(tr("change a filter"), setter(scene_.net->filter(filter)), setter(taps));
    setter(taps)();
}

void CnnLab::forget_drawing() {
    Dataset rest = without_drawing(*desk_.drawings, pad_->drawing());
    if (rest.rows == desk_.drawings->rows)
        return banner()->inform(
            tr("This is not one of the drawings that you kept."),
            tr("Learn from My drawings, and click one under Pictures to bring it back to the pad."));
    change_desk(tr("forget a drawing"), [&](Desk& desk) {
        if (rest.rows == 0 && desk.diet != CnnDiet::file)
            desk.diet = CnnDiet::generated;
        desk.drawings = std::make_shared<Dataset>(std::move(rest));
    });
}

void CnnLab::keep_drawing(int digit) {
    const Coverage drawing = pad_->drawing();
    if (std::ranges::max(drawing.amounts) == 0)
        return banner()->inform(tr("The pad is blank."), tr("Draw a digit first."));
    undo_stack()->beginMacro(tr("keep a drawing"));
    change_desk({}, [&](Desk& desk) {
        desk.drawings = std::make_shared<Dataset>(with_drawing(*desk.drawings, digit, drawing));
    });
    pad_->redraw({{1, 1}, {0}});
    undo_stack()->endMacro();
}

} // namespace neurarium
