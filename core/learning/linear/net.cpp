#include "core/learning/linear/net.h"

#include "core/learning/linear/rules.h"

#include <cmath>

namespace neurarium {
namespace {

constexpr int most_patterns_a_launch = 1 << 16;

double largest_size(std::span<const float> values) {
    double largest = 0;
    for (const float value : values)
        largest = std::max<double>(largest, std::abs(value));
    return largest;
}

/// Far above any error that the start could give, and far enough below a float's range for one more step.
float runaway_error(const Job& job) {
    const LinearSettings& settings = job.linear();
    const double weight = settings.start
                              ? std::max(largest_size(settings.start->weights), largest_size(settings.start->bias))
                              : settings.start_spread;
    const double miss =
        largest_size(job.data->targets) + weight * std::sqrt(longest_pattern(job) * (job.data->features + 1));
    return static_cast<float>(std::clamp(1e6 * neurons_for(*job.data) * miss * miss, 1e12, 1e36));
}

LinearPlan linear_plan(const Job& job, const Packing& packing, int lanes) {
    const LinearSettings& settings = job.linear();
    const bool perceptron = settings.method == Method::perceptron;
    const float learnt = perceptron ? 0.25F : static_cast<float>(settings.tolerance); // one correction counts 0.5
    return {.neurons = packing.rows(),
            .width = packing.width(),
            .blocks = divided_up(packing.rows(), lanes),
            .perceptron = perceptron ? 1 : 0,
            .by_strongest = !perceptron && job.data->outputs == 0 ? 1 : 0,
            .epoch_length = job.data->rows,
            .margin = static_cast<float>(settings.margin),
            .momentum = static_cast<float>(settings.momentum),
            .skip_below = perceptron || settings.skip_learnt ? learnt : 0,
            .stop_below = settings.stop_when_done ? learnt : 0,
            .runaway = runaway_error(job)};
}

/// A GPU's crew adds up its parts one by one, so it pays to have about as many parts as each has inputs.
int with_crews(const Packing& packing) {
    return packing.rows() * static_cast<int>(1.5 * std::sqrt(packing.width()));
}

Grid batch_grid(const Job& job, const Traits& traits, const Packing& packing) {
    if (learns_online(job.linear()))
        return traits.grid(Divide::net, 1, with_crews(packing));
    // Each team costs a table of changes, to keep and to add up.
    const int batch = std::min(job.linear().batch, job.data->rows);
    const auto teams = std::min<std::int64_t>(batch / 16, (1 << 24) / static_cast<std::int64_t>(packing.size()));
    const bool loop_pays = teams >= (traits.work_groups ? 2 : traits.processors);
    return traits.grid(job.divide.value_or(loop_pays ? Divide::loop : Divide::net), teams, with_crews(packing));
}

Feed::Packer pattern_packer(const Job& job, std::size_t targets_at) {
    return [data = job.data, targets = linear_targets(*job.data), bias = job.linear().bias,
            targets_at](int row, std::span<float> packed) {
        const std::size_t neurons = neurons_for(*data);
        copy_row(*data, row, packed);
        packed[data->features] = bias ? 1 : 0;
        std::ranges::copy(std::span(targets).subspan(row * neurons, neurons), packed.subspan(targets_at).begin());
    };
}

} // namespace

bool learns_online(const LinearSettings& settings) {
    return settings.batch == 1 && settings.momentum == 0;
}

LinearNet::LinearNet(const Job& job, Device& device)
    : device_(device), inputs_(job.data->features),
      packing_(device.traits(), Lanes::along_inputs, neurons_for(*job.data), inputs_ + 1,
               LINEAR_GROUP(device.traits().lanes)),
      plan_(linear_plan(job, packing_, device.traits().lanes)),
      one_team_(device.traits().grid(Divide::net, 1, with_crews(packing_))),
      batch_teams_(batch_grid(job, device.traits(), packing_)),
      feed_(device, job.data->rows, (plan_.width + plan_.blocks) * device.traits().lanes,
            pattern_packer(job, plan_.width * device.traits().lanes)),
      capacity_(std::min(feed_.capacity(), most_patterns_a_launch)), weights_(device, packing_.size()),
      changes_(device, learns_online(job.linear()) ? 0 : packing_.size() * batch_teams_.teams),
      velocity_(device, learns_online(job.linear()) ? 0 : packing_.size()),
      misses_(device, std::size_t{2} * LINEAR_HELD * batch_teams_.teams *
                          std::max(plan_.blocks * device.traits().lanes, one_team_.workers)),
      queue_(device, capacity_) {
    // A driver may compile a kernel at its first launch, which is part of starting rather than of learning.
    learn_online(plan_, {});
    if (!learns_online(job.linear())) {
        gather({}, true);
        apply(1, 0);
    }
}

int LinearNet::brief_count() const {
    const auto work = static_cast<std::int64_t>(2 * packing_.size());
    return static_cast<int>(
        std::clamp<std::int64_t>(device_.traits().work_per_launch(batch_teams_) / work, 1, capacity_));
}

void LinearNet::set(const LinearState& state) {
    weights_.upload(packing_.pack(state.layer));
    if (velocity_.size() > 0)
        velocity_.upload(packing_.pack(state.velocity));
}

void LinearNet::get(LinearState& state) const {
    state.layer = packing_.unpack_layer(weights_.download(), inputs_);
    if (plan_.momentum > 0)
        state.velocity = packing_.unpack_layer(velocity_.download(), inputs_);
}

std::span<const PatternLog> LinearNet::learn_online(const LinearPlan& plan, std::span<int> rows) {
    LinearPlan sized = plan;
    sized.samples = static_cast<int>(rows.size());
    queue_.send(feed_, rows);
    launch(device_, Kernel::learn_online, one_team_, sized, feed_.samples(), queue_.order, weights_, misses_,
           queue_.device_log);
    return queue_.fetch_log(rows.size());
}

std::span<const PatternLog> LinearNet::gather(std::span<int> rows, bool begins_batch) {
    LinearPlan plan = plan_;
    plan.samples = static_cast<int>(rows.size());
    plan.begins_batch = begins_batch ? 1 : 0;
    queue_.send(feed_, rows);
    launch(device_, Kernel::gather_changes, batch_teams_, plan, feed_.samples(), queue_.order, weights_, changes_,
           misses_, queue_.device_log);
    return queue_.fetch_log(rows.size());
}

void LinearNet::apply(int patterns, double rate) {
    LinearPlan plan = plan_;
    plan.teams = batch_teams_.teams;
    plan.share = 1.F / static_cast<float>(patterns);
    plan.rate = static_cast<float>(rate);
    launch(device_, Kernel::apply_changes, device_.traits().spread(std::int64_t(packing_.size())), plan, changes_,
           velocity_, weights_);
}

} // namespace neurarium
