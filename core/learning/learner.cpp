// The one place that knows every algorithm. Each has an algorithm.h with five functions, overloaded on its own types:
//
//   starting_net    the state at step 0; throws an Error if the job makes no sense
//   carried_net     the state from which a changed job goes on
//   new_learner     a learner that has no state yet
//   last_step       where the job ends if nothing else has ended it
//   useful_threads  how many threads the work between two meetings can keep busy for longer than meeting takes
#include "core/learning/learner.h"

#include "core/devices/cpu_device.h"
#include "core/learning/cnn/algorithm.h"
#include "core/learning/gas/algorithm.h"
#include "core/learning/linear/algorithm.h"
#include "core/learning/linear/rules.h"
#include "core/learning/mlp/algorithm.h"
#include "core/learning/settings.h"
#include "core/support/machine.h"
#include "core/support/stopwatch.h"

#include <algorithm>
#include <limits>

namespace neurarium {
namespace {

std::int64_t step_limit(const Job& job) {
    return std::visit([&](const auto& settings) { return last_step(job, settings); }, job.settings);
}

State marked_if_at_limit(State state, const Job& job) {
    state.stopped = state.step >= step_limit(job) ? Stop::limit : Stop::not_yet;
    return state;
}

} // namespace

State starting_state(const Job& job) {
    if (!job.data || job.data->rows < 1 || job.data->features < 1)
        throw Error("There is no data to learn from.");
    check_settings(job);
    State state;
    std::visit([&](const auto& settings) { state.net = starting_net(job, settings); }, job.settings);
    return marked_if_at_limit(std::move(state), job);
}

std::unique_ptr<Learner> make_learner(const Job& job, const State& state, Device& device) {
    auto learner = std::visit([&](const auto& settings) { return new_learner(job, settings, device); }, job.settings);
    learner->restore(state);
    return learner;
}

State carry_over(const State& state, const Job& from, const Job& to) {
    if (from.settings.index() != to.settings.index() || !to.data || to.data->rows < 1 || to.data->features < 1)
        return starting_state(to);
    check_settings(to);
    State next{.step = state.step, .curve = state.curve};
    std::visit([&](const auto& net) { next.net = carried_net(net, from, to); }, state.net);
    return marked_if_at_limit(std::move(next), to);
}

static double threads_for(const Job& job) {
    return std::visit([&](const auto& settings) { return useful_threads(job, settings); }, job.settings);
}

DeviceSpec suited_device(const DeviceSpec& choice, const Job& job) {
    return suited_device(choice, threads_for(job));
}

DeviceSpec watched_device(const DeviceSpec& choice, const Job& job) {
    // Threads that meet often all wait while the window has one's core, so only long launches may take every core.
    const double threads = threads_for(job);
    const bool long_launches = threads >= 8.0 * usable_threads();
    return suited_device(choice, long_launches ? threads : std::min(threads, usable_threads() - 1.0));
}

DeviceSpec suited_device(const DeviceSpec& choice, double threads_that_pay) {
    if (choice.kind != DeviceKind::automatic)
        return choice;
    const int cores = describe_cpu({.kind = DeviceKind::openmp}).workers;
    const int threads = static_cast<int>(std::min<double>(threads_that_pay, cores));
    if (threads < 2)
        return {.kind = DeviceKind::simd, .scalar = choice.scalar};
    return {.kind = DeviceKind::openmp, .number = threads, .scalar = choice.scalar};
}

std::int64_t expected_steps(const Job& job) {
    if (!std::holds_alternative<LinearSettings>(job.settings))
        return std::max<std::int64_t>(step_limit(job), 1);
    const Stopwatch watch;
    const auto device = open_cpu({.kind = DeviceKind::simd});
    const auto learner = make_learner(job, starting_state(job), *device);
    for (std::int64_t steps = 1; learner->stopped() == Stop::not_yet && watch.seconds() < 0.04; steps += steps / 4 + 1)
        learner->advance(steps, {});
    // A perceptron that has not finished by now is in for a long haul.
    const std::int64_t guess = job.linear().method == Method::perceptron && job.linear().stop_when_done
                                   ? step_limit(job)
                                   : std::max(2 * learner->step(), 30 * steps_per_epoch(job));
    return std::max<std::int64_t>(1, learner->stopped() == Stop::not_yet ? std::min(guess, step_limit(job))
                                                                         : learner->step());
}

} // namespace neurarium
