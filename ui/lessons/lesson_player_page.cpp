// Following the lab while a page shows: its work, the quotes, the answer and the pointer.
#include "ui/labs/run_lab.h"
#include "ui/lessons/landmarks.h"
#include "ui/lessons/lesson_panel.h"
#include "ui/lessons/lesson_player.h"
#include "ui/lessons/pointer_ring.h"
#include "ui/views/banner.h"
#include "ui/views/card.h"
#include "ui/views/numbers.h"

#include <QAction>

#include <algorithm>

namespace neurarium {
namespace {

/// As the lecturer would, so that the lab runs at its own pace.
void press_command(const Lab& lab, Qt::Key key) {
    for (QAction* command : lab.actions())
        if (command->shortcut() == key)
            command->trigger();
}

} // namespace

std::shared_ptr<const Snapshot> LessonPlayer::snapshot() const {
    const auto* running = qobject_cast<const RunLab*>(lab_);
    return running != nullptr ? running->snapshot() : nullptr;
}

bool LessonPlayer::lab_is_working() const {
    return snapshot() ? snapshot()->activity == Activity::running : host_.devices.timing();
}

bool LessonPlayer::work_is_done() const {
    if (shown().run == PageRun::nothing)
        return true;
    if (!snapshot())
        return measured_;
    return snapshot()->finished || (shown().run == PageRun::step && snapshot()->step > first_step_);
}

void LessonPlayer::answer() {
    phase_ = Phase::answered;
    answer_ = with_quotes(text_of(shown().answer), quotes_);
    answer_is_for_other_jobs_ =
        !page_jobs_.empty() && !std::ranges::equal(page_jobs_, snapshot()->tracks, {}, {}, &Track::job);
}

void LessonPlayer::start_work() {
    if (shown().run == PageRun::nothing && lab_is_working()) // it would never settle
        return answer();
    phase_ = Phase::working;
    if (work_is_done() || lab_is_working())
        return;
    press_command(*lab_, snapshot() && shown().run == PageRun::step ? Qt::Key_Right : Qt::Key_Space);
    measured_ = !snapshot() && !lab_is_working(); // there was nothing to measure
}

/// Whether they are up to date.
bool LessonPlayer::refresh_quotes() {
    if (!std::exchange(quotes_stale_, false) && quoted_ == snapshot())
        return !quoter_.busy();
    quoted_ = snapshot();
    const QString words = text_of(shown().title + shown().text + shown().formula + shown().question + shown().answer);
    if (!quoted_ || !words.contains('{')) {
        quotes_.insert(lab_quotes(*lab_, host_.devices)); // those of a page that the lecturer has left stay
        return true;
    }
    quoter_.start([moment = quoted_, words](const std::stop_token& stop) { return run_quotes(*moment, words, stop); },
                  [this](Quotes quotes) {
                      quotes_ = std::move(quotes);
                      quotes_.insert(lab_quotes(*lab_, host_.devices));
                      tick();
                  });
    return false;
}

void LessonPlayer::follow_lab() {
    if (lab_is_working() && phase_ == Phase::asking && shown().run != PageRun::nothing)
        phase_ = Phase::working;
    if (lab_->busy() || lab_is_working() || !refresh_quotes())
        return;
    if (phase_ == Phase::arriving) {
        first_step_ = snapshot() ? snapshot()->step : 0;
        done_on_arrival_ = work_is_done();
        phase_ = done_on_arrival_ && shown().question.empty() ? Phase::working : Phase::asking;
        if (auto* card = qobject_cast<Card*>(find_landmark(*lab_, text_of(shown().point))); shown().enlarge)
            host_.enlarge(card);
        emit arrived();
        if (std::exchange(go_on_when_ready_, false))
            return start_work();
    }
    const bool done = work_is_done();
    const bool reveal = phase_ == Phase::working ? done || (snapshot() && snapshot()->trouble)
                                                 : phase_ == Phase::asking && done && !done_on_arrival_;
    if (reveal || (answered() && done && shown().run == PageRun::end)) {
        answer();
    } else if (phase_ == Phase::working) { // the lecturer has paused it
        phase_ = Phase::asking;
        hurried_ = false;
    }
}

void LessonPlayer::point() {
    const bool here = lab_ == &host_.lab() && !shown().point.empty() && !shown().enlarge;
    if (here && (target_ == nullptr || !target_->isVisible()))
        target_ = find_landmark(*lab_, text_of(shown().point));
    ring_->surround(here ? target_.data() : nullptr);
}

void LessonPlayer::show_page() {
    const LessonPage& page = shown();
    const auto filled = [this](const std::string& text) { return with_quotes(text_of(text), quotes_); };
    QStringList notes{missing_devices_text(page.wants, host_.devices)};
    if (answered() && answer_is_for_other_jobs_ && page.run != PageRun::nothing)
        notes << tr("The lab has been changed, so its outcome may differ. Ctrl+R sets the page up again.");
    const bool settled = answered() && !previewing_;
    using Kind = PageBlock::Kind;
    panel_->show_page({{Kind::title, filled(page.title)},
                       {Kind::text, filled(page.text)},
                       {Kind::formula, filled(page.formula)},
                       {Kind::question, filled(page.question)},
                       {Kind::answer, settled ? answer_ : filled(page.answer), !answered() && !previewing_},
                       {Kind::note, notes.join(' ').trimmed()}},
                      settled && !page.answer.empty());
    panel_->show_place(text_of(lesson_.title), page_, static_cast<int>(lesson_.pages.size()));

    const bool runs = qobject_cast<RunLab*>(lab_) != nullptr;
    if (!holds_back())
        panel_->offer(at_end() ? tr("Finish") : tr("Next"), true);
    else if (phase_ == Phase::working && page.run == PageRun::end && !done_on_arrival_)
        panel_->offer(runs ? tr("Hurry") : tr("Measuring…"), runs);
    else
        panel_->offer(page.question.empty() ? tr("Show") : tr("Reveal"), true);
}

// Labs say little of what they are doing, and the lecturer may do anything, so the lesson simply keeps looking.
void LessonPlayer::tick() {
    const bool here = lab_ == &host_.lab();
    panel_->move_into(&host_.lab());
    if (here && !reader_.busy())
        follow_lab();
    std::optional<QStringList> settings;
    if (here && shown().settings && !all_settings_) {
        settings.emplace();
        for (const std::string& name : *shown().settings)
            *settings << text_of(name);
    }
    panel_->show_settings(settings);
    show_page();
    panel_->arrange();
    point();
}

} // namespace neurarium
