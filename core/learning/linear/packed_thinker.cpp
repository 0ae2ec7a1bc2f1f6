#include "core/learning/linear/packed_thinker.h"

#include "core/learning/packing.h"
#include "core/support/stopwatch.h"
#include "core/support/words.h"

#include <fmt/format.h>

#include <cmath>

namespace neurarium {
namespace {

constexpr int pixels_in_word = TABLES_PER_WORD * TABLE_BITS;
/// Floats hold every whole number up to this.
constexpr int exact_in_floats = 1 << 24;

PackedPlan packed_plan(const Layer& layer, int rows, const Traits& traits, Arithmetic arithmetic) {
    if (std::ssize(layer.weights) + layer.neurons > exact_in_floats)
        throw Error(fmt::format("The variants integer and tables take at most {} weights.", grouped(exact_in_floats)));
    const bool by_tables = arithmetic == Arithmetic::tables;
    return {.tables = by_tables ? divided_up(layer.inputs + 1, TABLE_BITS) : 0,
            .words = divided_up(layer.inputs + 1, by_tables ? pixels_in_word : 2),
            .blocks = traits.gpu_form ? divided_up(layer.neurons, PACKED_TILE) * PACKED_TILE
                                      : divided_up(layer.neurons, traits.lanes),
            .all_tiles = divided_up(rows, PACKED_TILE)};
}

/// The layer as the kernels see it: the bias after the inputs, then zeros; and past the last neuron, the first again.
float padded_weight(const Layer& layer, int neuron, int input) {
    const int real = neuron < layer.neurons ? neuron : 0;
    if (input == layer.inputs)
        return layer.bias[real];
    return input < layer.inputs ? layer.row(real)[input] : 0;
}

int pair_of(int low, int high) {
    return high * 0x10000 + (low & 0xffff);
}

std::vector<int> rounded_weights(const Layer& layer, const PackedPlan& plan, int lanes) {
    const double scale = integer_scale(layer);
    const auto rounded = [&](int neuron, int input) {
        return static_cast<int>(std::lround(scale * padded_weight(layer, neuron, input)));
    };
    std::vector<int> words;
    for (int word = 0; word < plan.words; ++word)
        for (int neuron = 0; neuron < plan.blocks * lanes; ++neuron)
            words.push_back(pair_of(rounded(neuron, 2 * word), rounded(neuron, 2 * word + 1)));
    return words;
}

std::vector<float> partial_sums(const Layer& layer, const PackedPlan& plan, int lanes) {
    std::vector<float> tables;
    for (int block = 0; block < plan.blocks; ++block)
        for (int table = 0; table < plan.tables; ++table)
            for (int row = 0; row < TABLE_ROWS; ++row)
                for (int neuron = block * lanes; neuron < (block + 1) * lanes; ++neuron) {
                    double sum = 0;
                    for (int bit = 0; bit < TABLE_BITS; ++bit)
                        sum += (2 * (row >> bit & 1) - 1.0) * padded_weight(layer, neuron, table * TABLE_BITS + bit);
                    tables.push_back(static_cast<float>(sum));
                }
    return tables;
}

/// One word of a pattern. Pixels past its end are +1: the first is the bias's, and the others have no weight.
int packed_word(std::span<const float> pixels, int word, bool as_bits) {
    const int count = static_cast<int>(pixels.size());
    if (!as_bits) {
        const auto sign = [&](int at) { return at < count ? 2 * static_cast<int>(pixels[at] > 0) - 1 : 1; };
        return pair_of(sign(2 * word), sign(2 * word + 1));
    }
    const int first = word * pixels_in_word;
    unsigned bits = 1;
    for (int at = std::min(first + pixels_in_word, count) - 1; at >= first; --at)
        bits = 2 * bits + static_cast<unsigned>(pixels[at] > 0);
    return static_cast<int>(bits);
}

std::vector<int> packed_patterns(const Dataset& data, const PackedPlan& plan, bool gpu_form,
                                 const std::stop_token& stop) {
    std::vector<int> words(static_cast<std::size_t>(plan.all_tiles) * PACKED_TILE * plan.words);
    for (int row = 0; row < data.rows && !stop.stop_requested(); ++row)
        for (int word = 0; word < plan.words; ++word)
            words[PACKED_AT(gpu_form, plan, row / PACKED_TILE, word, row % PACKED_TILE)] =
                packed_word(data.row(row), word, plan.tables > 0);
    return words;
}

Grid packed_grid(const Traits& traits, const PackedPlan& plan, Divide divide) {
    if (divide == Divide::net)
        return traits.grid(divide, 1, plan.blocks);
    const int pieces = plan.all_tiles * (traits.gpu_form ? PACKED_TILE : 1);
    const int workers = traits.grid(divide, 1, std::min(pieces, 256)).workers;
    return traits.grid(divide, divided_up(pieces, workers), workers);
}

int tiles_in_launch(const Traits& traits, const PackedPlan& plan, Grid grid) {
    const std::int64_t tile_work =
        std::int64_t{PACKED_TILE} * plan.blocks * traits.lanes * (plan.tables > 0 ? plan.tables : 2 * plan.words);
    const std::int64_t brief = traits.work_per_launch(grid) / tile_work;
    const int room = traits.tile > 0 ? traits.tile / PACKED_TILE : plan.all_tiles;
    return static_cast<int>(std::max<std::int64_t>(std::min<std::int64_t>({brief, room, plan.all_tiles}), 1));
}

} // namespace

double integer_scale(const Layer& layer) {
    float largest = 0;
    for (const auto* part : {&layer.weights, &layer.bias})
        for (const float weight : *part)
            largest = std::max(largest, std::abs(weight));
    const int level = std::min(0x7fff, exact_in_floats / (layer.inputs + 1));
    return largest > 0 ? level / static_cast<double>(largest) : 1;
}

PackedThinker::PackedThinker(const Layer& layer, const Dataset& data, Device& device, Divide divide,
                             Arithmetic arithmetic, const std::stop_token& stop)
    : device_(device), rows_(data.rows), divide_(divide),
      plan_(packed_plan(layer, data.rows, device.traits(), arithmetic)),
      padded_(static_cast<std::size_t>(plan_.blocks) * device.traits().lanes),
      grid_(packed_grid(device.traits(), plan_, divide)), launch_tiles_(tiles_in_launch(device.traits(), plan_, grid_)),
      patterns_(device, static_cast<std::size_t>(plan_.all_tiles) * PACKED_TILE * plan_.words),
      weights_(device, plan_.tables > 0 ? 0 : padded_ * plan_.words),
      tables_(device, padded_ * plan_.tables * TABLE_ROWS), scratch_(device, 2 * padded_ * PACKED_TILE),
      best_(device, static_cast<std::size_t>(plan_.all_tiles) * PACKED_TILE) {
    const Traits& traits = device.traits();
    const Stopwatch watch;
    const std::vector<int> patterns = packed_patterns(data, plan_, traits.gpu_form, stop);
    const std::vector<int> weights =
        plan_.tables > 0 ? std::vector<int>() : rounded_weights(layer, plan_, traits.lanes);
    const std::vector<float> tables = partial_sums(layer, plan_, traits.lanes);
    preparing_ = watch.seconds();
    patterns_.upload(patterns);
    if (plan_.tables > 0)
        tables_.upload(tables);
    else
        weights_.upload(weights);
}

void PackedThinker::run(const std::stop_token& stop) {
    PackedPlan plan = plan_;
    for (plan.first = 0; plan.first < plan.all_tiles && !stop.stop_requested(); plan.first += launch_tiles_) {
        plan.tiles = std::min(launch_tiles_, plan.all_tiles - plan.first);
        if (divide_ == Divide::loop)
            launch(device_, Kernel::think_packed_loop, grid_, plan, patterns_, weights_, tables_, best_);
        else
            launch(device_, Kernel::think_packed_net, grid_, plan, patterns_, weights_, tables_, best_, scratch_);
        device_.finish(); // a queue of launches could not be stopped
    }
}

std::vector<int> PackedThinker::best() const {
    std::vector<int> winners(rows_);
    best_.download(winners);
    return winners;
}

} // namespace neurarium
