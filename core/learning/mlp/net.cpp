#include "core/learning/mlp/net.h"

#include <cmath>
#include <numeric>

namespace neurarium {
namespace {

/// More patterns at once would only push the weights out of the cache.
constexpr int most_slots = 128;

Grid mlp_grid(const MlpLayout& layout, const Traits& traits, int patterns, std::optional<Divide> divide) {
    // Each team costs a table of slopes, to keep and to add up.
    const int teams = std::min(patterns / 8, (1 << 25) / layout.plan().table);
    const int workers = traits.work_groups ? 2 : traits.processors;
    const bool loop_pays = patterns >= (layout.widest() < workers ? 32 : 128) * workers && teams >= workers;
    const int crew = std::clamp(std::max(patterns, layout.plan().row / 8), 1, 32);
    return traits.grid(divide.value_or(loop_pays ? Divide::loop : Divide::net), teams, layout.widest() * crew);
}

int slots_for(int patterns, Grid grid, const Traits& traits, const MlpLayout& one_slot) {
    const std::int64_t brief = 8 * traits.work_per_launch({1, grid.workers}) / one_slot.plan().table;
    const std::int64_t room = (1 << 21) / one_slot.plan().room;
    return static_cast<int>(std::clamp<std::int64_t>(
        std::min<std::int64_t>({divided_up(patterns, grid.teams), brief, room}), 1, most_slots));
}

/// Whether a step is more work for one of a GPU's work-groups than the launches of learn_stage() would cost.
bool stages_pay(const MlpLayout& one_slot, const Traits& traits, std::int64_t batch) {
    const std::int64_t work = batch * one_slot.plan().table;
    return traits.gpu_form && work > 128 * traits.largest_team && batch <= 2048 &&
           batch * one_slot.plan().room <= 1 << 24 && work <= traits.work_per_launch(traits.spread(work));
}

Feed::Packer mlp_packer(const Dataset& data, std::vector<float> targets, int targets_at) {
    return [&data, targets = std::move(targets), targets_at](int row, std::span<float> packed) {
        const std::size_t outputs = targets.size() / data.rows;
        copy_row(data, row, packed);
        std::ranges::copy(std::span(targets).subspan(row * outputs, outputs), packed.subspan(targets_at).begin());
    };
}

std::vector<int> counting_to(int count) {
    std::vector<int> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

MlpPlan learning_plan(MlpPlan plan, const Dataset& data, const MlpForm& form, const MlpSettings& settings) {
    const std::vector<float> targets = mlp_targets(data, form);
    const auto [low, high] = std::ranges::minmax(targets);
    double scale = std::max({1.F, -low, high});
    for (const float value : data.values) // unscaled inputs give a large loss before anything is learnt
        scale = std::max<double>(scale, std::abs(value));
    for (const double origin : data.origin)
        scale = std::max(scale, std::abs(origin));
    plan.batch = std::min(settings.batch, data.rows);
    plan.momentum = static_cast<float>(settings.momentum);
    plan.l1 = static_cast<float>(settings.l1);
    plan.l2 = static_cast<float>(settings.l2);
    plan.bias = settings.bias ? 1 : 0;
    plan.cut = firing_cut(targets, form.middle());
    plan.runaway = static_cast<float>(std::min(1e9 * scale * scale, 1e36));
    return plan;
}

} // namespace

MlpNet::Sharing MlpNet::sharing_for(const MlpLayout& one_slot, const Traits& traits, Use use, int patterns,
                                    std::optional<Divide> divide) {
    if (use == Use::learning && divide != Divide::loop && stages_pay(one_slot, traits, patterns))
        return {
            .grid = traits.grid(Divide::net, 1, one_slot.widest() * patterns), .slots = patterns, .in_stages = true};
    const Grid grid = mlp_grid(one_slot, traits, patterns, divide);
    return {.grid = grid, .slots = slots_for(patterns, grid, traits, one_slot)};
}

MlpNet::MlpNet(const std::vector<Layer>& layers, const MlpForm& form, const Dataset& data, Device& device, Use use,
               const MlpSettings& settings, std::optional<Divide> divide)
    : device_(device),
      sharing_(sharing_for(MlpLayout(layers, form, device.traits(), 1), device.traits(), use,
                           use == Use::learning ? std::min(settings.batch, data.rows) : data.rows, divide)),
      layout_(layers, form, device.traits(), sharing_.slots),
      plan_(use == Use::learning ? learning_plan(layout_.plan(), data, form, settings) : layout_.plan()),
      feed_(device, data.rows, plan_.row,
            mlp_packer(data, use == Use::learning ? mlp_targets(data, form) : std::vector<float>(),
                       layout_.layers().front().inputs),
            plan_.slots),
      capacity_(std::min(feed_.capacity(), 1 << 15) / plan_.slots * plan_.slots), brief_count_([&] {
          const std::int64_t brief = device.traits().work_per_launch(sharing_.grid) / 2 / plan_.table / plan_.slots;
          const std::int64_t kept =
              use == Use::showing ? std::min((1 << 20) / plan_.room, divided_up(data.rows, plan_.slots)) : brief;
          const std::int64_t slices = std::max<std::int64_t>(std::min(brief, kept), sharing_.grid.teams);
          return static_cast<int>(std::min<std::int64_t>(slices * plan_.slots, capacity_));
      }()),
      layers_(device, layout_.layers()), queue_(device, capacity_), counting_(device, counting_to(plan_.slots)),
      weights_(device, layout_.pack(layers)), velocity_(device, use == Use::learning ? plan_.table : 0),
      slopes_(device, use == Use::learning ? static_cast<std::size_t>(plan_.table) * sharing_.grid.teams : 0),
      values_(device,
              std::size_t{2} * plan_.room * (use == Use::showing ? brief_count_ / plan_.slots : sharing_.grid.teams)),
      rates_(device, use == Use::learning ? capacity_ : 0), run_away_(device, 1) {
    plan_.keep = use == Use::showing ? 1 : 0;
    // A driver may compile a kernel at its first launch, which is part of starting rather than of learning.
    if (use == Use::learning && queues_steps()) {
        learn({}, 0, 1, {});
    } else if (use == Use::learning) {
        gather({}, true);
        apply(1, 0);
    }
}

void MlpNet::set(const std::vector<Layer>& layers, const std::vector<Layer>& velocity) {
    weights_.upload(layout_.pack(layers));
    if (plan_.momentum > 0)
        velocity_.upload(layout_.pack(velocity));
}

void MlpNet::get(MlpState& state) const {
    state.layers = layout_.unpack(weights_.download());
    if (plan_.momentum > 0)
        state.velocity = layout_.unpack(velocity_.download());
}

template <class... More>
std::span<const PatternLog> MlpNet::show(Kernel kernel, MlpPlan plan, std::span<int> rows, const More&... more) {
    plan.samples = static_cast<int>(rows.size());
    queue_.send(feed_, rows);
    launch(device_, kernel, sharing_.grid, plan, layers_, feed_.samples(), queue_.order, counting_, weights_, values_,
           queue_.device_log, more...);
    return queue_.fetch_log(rows.size());
}

void MlpNet::queue_step(int first, int patterns, float rate) {
    MlpPlan plan = plan_;
    plan.position = first;
    plan.samples = patterns;
    plan.share = 1 / static_cast<float>(patterns);
    plan.rate = rate;
    const auto queue = [&](int teams, std::int64_t pieces) {
        Grid grid = device_.traits().spread(pieces);
        grid.teams = teams;
        launch(device_, Kernel::learn_stage, grid, plan, layers_, feed_.samples(), queue_.order, counting_, weights_,
               values_, queue_.device_log, velocity_, run_away_);
        ++plan.stage;
    };
    const std::vector<MlpLayer>& layers = layout_.layers();
    for (const MlpLayer& layer : layers)
        queue(1, std::int64_t{layer.blocks} * patterns);
    queue(1, patterns);
    for (auto hidden = layers.rbegin() + 1; hidden != layers.rend(); ++hidden)
        queue(1, std::int64_t{hidden->blocks} * patterns);
    queue(3 * plan.layers, plan.table / MLP_SPAN(1));
}

std::span<const PatternLog> MlpNet::learn(std::span<int> rows, int position, int epoch_length,
                                          std::span<const float> rates) {
    if (sharing_.in_stages) {
        queue_.send(feed_, rows);
        run_away_.upload(std::array{0});
        int done = 0;
        for (const float rate : rates) {
            const int patterns = std::min(plan_.batch, epoch_length - (position + done) % epoch_length);
            queue_step(done, patterns, rate);
            done += patterns;
        }
        return queue_.fetch_log(rows.size());
    }
    MlpPlan plan = plan_;
    plan.position = position;
    plan.epoch_length = epoch_length;
    rates_.upload(rates);
    return show(Kernel::learn_batches, plan, rows, velocity_, rates_);
}

std::span<const PatternLog> MlpNet::gather(std::span<int> rows, bool begins_batch) {
    MlpPlan plan = plan_;
    plan.begins_batch = begins_batch ? 1 : 0;
    return show(Kernel::gather_slopes, plan, rows, slopes_);
}

std::span<const PatternLog> MlpNet::respond(std::span<int> rows) {
    return show(Kernel::respond, plan_, rows);
}

void MlpNet::apply(int patterns, double rate) {
    MlpPlan plan = plan_;
    plan.teams = sharing_.grid.teams;
    plan.share = 1 / static_cast<float>(patterns);
    plan.rate = static_cast<float>(rate);
    launch(device_, Kernel::apply_slopes, device_.traits().spread(plan_.table), plan, layers_, slopes_, weights_,
           velocity_);
}

} // namespace neurarium
