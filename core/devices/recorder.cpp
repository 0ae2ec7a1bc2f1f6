#include "core/devices/recorder.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace neurarium {
namespace {

constexpr std::size_t most_slices = 256;
constexpr std::size_t most_exact_spans = most_trace_spans - most_slices * all_activities.size();
/// Enough to show the pattern of single steps, however fast they come.
constexpr std::int64_t first_timed_meetings = 64;
/// Seconds between meetings at which two readings of the clock cost a few per cent.
constexpr double hurried_step = 3e-6;

} // namespace

Recorder::Recorder(Stopwatch clock, TraceActivity between) : clock_(clock), between_(between) {
    row_.spans.reserve(most_exact_spans);
    slices_.reserve(most_slices);
}

void Recorder::spent(TraceActivity activity, double end) {
    if (untimed_ > 0)
        return split_untimed(end);
    if (end <= last_)
        return;
    std::vector<TraceSpan>& spans = row_.spans;
    if (spans.size() == most_exact_spans || !slices_.empty())
        return gather(activity, end, 1);
    const double begin = std::exchange(last_, end);
    if (!spans.empty() && spans.back().activity == activity)
        spans.back().end = end;
    else
        spans.push_back({begin, end, activity});
}

void Recorder::met(double arrival, double exchange, double departure, bool usual) {
    const double waited_until = std::max(arrival, departure - exchange);
    if (usual && untimed_ == 0) {
        const auto follow = [](double& mean, double seconds) { mean += (seconds - mean) / 8; };
        follow(usual_.compute, arrival - last_);
        follow(usual_.wait, waited_until - arrival);
        follow(usual_.exchange, departure - waited_until);
        hurried_ = row_.totals.meetings >= first_timed_meetings && total_of(usual_) < hurried_step;
    }
    spent(TraceActivity::compute, arrival);
    spent(TraceActivity::wait, waited_until);
    spent(TraceActivity::exchange, departure);
}

void Recorder::split_untimed(double end) {
    const int meetings = std::exchange(untimed_, 0);
    const double seconds = end - last_;
    for (const TraceActivity activity : all_activities)
        if (const double part = seconds_in(usual_, activity); part > 0)
            gather(activity, std::min(end, last_ + seconds * part / total_of(usual_)), meetings);
    last_ = end;
}

void Recorder::gather(TraceActivity activity, double end, int spans) {
    const double begin = std::exchange(last_, end);
    if (begin >= slice_end_) {
        if (slices_.empty())
            slice_seconds_ = begin / most_slices;
        if (slices_.size() == most_slices)
            halve_slices();
        slices_.emplace_back();
        slice_end_ = begin + slice_seconds_;
    }
    slices_.back().seconds[static_cast<std::size_t>(activity)] += end - begin;
    slices_.back().spans[static_cast<std::size_t>(activity)] += spans;
}

void Recorder::spent_outside(TraceActivity activity) {
    const double begin = last_;
    spent(activity);
    row_.totals.outside += last_ - begin;
    row_.totals.idle += activity == TraceActivity::wait ? last_ - begin : 0;
}

void Recorder::halve_slices() {
    for (std::size_t i = 0; i < most_slices / 2; ++i) {
        for (std::size_t a = 0; a < all_activities.size(); ++a) {
            slices_[i].seconds[a] = slices_[2 * i].seconds[a] + slices_[2 * i + 1].seconds[a];
            slices_[i].spans[a] = slices_[2 * i].spans[a] + slices_[2 * i + 1].spans[a];
        }
    }
    slices_.resize(most_slices / 2);
    slice_seconds_ *= 2;
}

TraceRow Recorder::finish(std::string name) {
    for (const Slice& slice : slices_) {
        for (std::size_t a = 0; a < all_activities.size(); ++a) {
            const double begin = row_.spans.back().end;
            const auto count = std::min<std::int64_t>(slice.spans[a], std::numeric_limits<std::int32_t>::max());
            if (count > 0)
                row_.spans.push_back(
                    {begin, begin + slice.seconds[a], all_activities[a], static_cast<std::int32_t>(count)});
        }
    }
    for (const TraceSpan& span : row_.spans)
        seconds_in(row_.totals.phases, span.activity) += span.end - span.begin;
    row_.spans.shrink_to_fit();
    row_.name = std::move(name);
    return std::move(row_);
}

} // namespace neurarium
