#include "core/learning/cnn/algorithm.h"

#include "core/data/random.h"
#include "core/learning/cnn/reading.h"
#include "core/learning/packing.h"
#include "core/learning/supervised.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace neurarium {
namespace {

void check_cnn_start(const CnnSettings& settings) {
    const auto modest = [](double weight) { return std::abs(weight) <= 1e30; };
    if (settings.start &&
        !(std::ranges::all_of(settings.start->filters, modest) && std::ranges::all_of(settings.start->weights, modest)))
        throw Error("The CNN's weights must be within ±10³⁰.");
}

/// Outputs that have no class stay at 0.
Cnn random_cnn(const Job& job) {
    Cnn net;
    Random random(job.seed, Purpose::weights);
    for (int filter = 0; filter < Cnn::filter_count; ++filter) {
        const std::span<double> taps = net.filter(filter);
        std::ranges::generate(taps, [&] { return random.uniform(-0.08, 0.08); });
        // No pixel is negative, so a filter that sums to much less than 0 would never fire, and never learn. One
        // that sums to much more fires everywhere, and learns only to copy the image.
        const double mean = std::accumulate(taps.begin(), taps.end(), 0.0) / Cnn::taps;
        // At exactly 0 a patch of solid ink lies on ReLU's corner, where rounding would decide whether the sum learns.
        for (double& tap : taps)
            tap -= mean - (job.cnn().edges_only ? 0 : 0.001);
    }
    for (double& weight : std::span(net.weights).first(job.data->classes.size() * Cnn::features))
        weight = random.uniform(-0.005, 0.005);
    return net;
}

} // namespace

CnnState starting_net(const Job& job, const CnnSettings& settings) {
    check_cnn_start(settings);
    check_pictures(*job.data);
    const std::size_t classes = job.data->labels.empty() ? 0 : job.data->classes.size();
    if (classes < 2 || classes > Cnn::outputs)
        throw Error(fmt::format("The CNN tells 2 to {} classes apart, but the data has {}.", Cnn::outputs, classes));
    CnnState state{settings.start ? *settings.start : random_cnn(job)};
    if (settings.momentum > 0)
        state.velocity.emplace();
    return state;
}

void copy_outputs_by_name(const Cnn& source, const std::vector<std::string>& from, Cnn& net,
                          const std::vector<std::string>& to) {
    for (std::ptrdiff_t output = 0; output < std::ssize(to); ++output)
        if (const auto same = std::ranges::find(from, to[output]); same != from.end())
            std::ranges::copy(Cnn::part(source.weights, same - from.begin(), Cnn::features),
                              net.weights.begin() + output * Cnn::features);
}

CnnState carried_net(const CnnState& state, const Job& from, const Job& to) {
    CnnState next = starting_net(to, to.cnn());
    next.net.filters = state.net.filters;
    copy_outputs_by_name(state.net, from.data->classes, next.net, to.data->classes);
    if (next.velocity && state.velocity && from.data->classes == to.data->classes)
        next.velocity = state.velocity;
    next.epoch = state.epoch;
    next.recent = state.recent;
    if (from.data->rows == to.data->rows) {
        next.position = state.position;
        next.epoch_loss = state.epoch_loss;
    } else if (state.position > 0) {
        ++next.epoch; // the rest of its order means nothing for the new pictures
    }
    return next;
}

std::int64_t cnn_steps_per_epoch(const Job& job) {
    return divided_up(job.data->rows, std::max(job.cnn().batch, 1));
}

std::int64_t last_step(const Job& job, const CnnSettings& settings) {
    // Small sets are seen often enough for the filters to form.
    return settings.steps.value_or(std::clamp(16'000 / job.data->rows, 4, 400) * cnn_steps_per_epoch(job));
}

double cnn_rate(const Job& job, std::int64_t step) {
    const CnnSettings& settings = job.cnn();
    if (settings.rate)
        return *settings.rate;
    // A filter's sum is steep, momentum lengthens the steps, and a small batch makes them noisy.
    const double first =
        (settings.edges_only ? 0.3 : 0.05) * (1 - settings.momentum) * std::min(settings.batch / 16.0, 1.0);
    const auto last = static_cast<double>(std::max<std::int64_t>(last_step(job, settings), 1));
    return first * std::max(0.0, 1 - static_cast<double>(step) / last);
}

double useful_threads(const Job& job, const CnnSettings& settings) {
    return std::min({settings.batch, job.data->rows, 2 * Cnn::filter_count}) / 2.0;
}

bool cnn_is_dead(const Job& job, const State& state) {
    int firing = 0;
    int silent = 0;
    for (int row = 0; row < std::min(job.data->rows, 10); ++row)
        for (const double sum : look_inside(state.cnn().net, cnn_image(*job.data, row)).maps) {
            firing += sum > 0 ? 1 : 0;
            silent += sum < 0 ? 1 : 0;
        }
    return 10 * firing <= silent; // a dead filter may still twitch at the palest rim of a stroke
}

std::string explain_cnn_ending(const Job& job, const State& state) {
    if (state.stopped == Stop::limit && cnn_is_dead(job, state))
        return "The filters have all but stopped firing, and ReLU lets no error back to one that does not. Too high a "
               "rate does that, "
               "and so does a start at 0.";
    switch (state.stopped) {
    case Stop::converged:
        return fmt::format("The last epoch's mean loss was below {:g}.", job.cnn().tolerance);
    case Stop::diverged:
        return "Each step overshot further than the last, until the scores ran away.";
    case Stop::limit:
    case Stop::levelled:
        return job.cnn().rate ? "It has taken all of its steps."
                              : "It has taken all of its steps, over which the rate fell to 0.";
    case Stop::not_yet:
        break;
    }
    return {};
}

} // namespace neurarium
