#include "core/learning/linear/thinker.h"

#include "kernels/plans.h"

namespace neurarium {
namespace {

Feed::Packer tile_packer(const Dataset& data, int tile) {
    return [&data, tile](int index, std::span<float> packed) {
        std::vector<float> row(data.features);
        for (int place = 0; place < std::min(tile, data.rows - index * tile); ++place) {
            copy_row(data, index * tile + place, row);
            for (std::size_t input = 0; input < row.size(); ++input)
                packed[input * tile + place] = row[input];
        }
    };
}

} // namespace

Thinker::Thinker(const Layer& layer, const Dataset& data, Device& device, Divide divide, Keep keep)
    : device_(device), rows_(data.rows), inputs_(layer.inputs), neurons_(layer.neurons),
      keep_sums_(keep == Keep::sums_too), group_(THINK_GROUP(device.traits().lanes, device.traits().gpu_form)),
      groups_(divided_up(neurons_, group_)), tile_(THINK_DEPTH(device.traits().lanes, device.traits().gpu_form) *
                                                   THINK_COLUMNS(device.traits().gpu_form) * device.traits().lanes),
      tiles_(divided_up(rows_, tile_)),
      grid_(device.traits().grid(divide, std::min<std::int64_t>(tiles_, (1 << 25) / std::int64_t(table_size())),
                                 groups_ * THINK_COLUMNS(device.traits().gpu_form))),
      feed_(device, tiles_, tile_ * inputs_, tile_packer(data, tile_)), launch_tiles_(tiles_a_launch()),
      weights_(device, Packing({.lanes = group_}, Lanes::across_neurons, neurons_, inputs_ + 1).pack(layer)),
      tables_(device, table_size() * (keep_sums_ ? launch_tiles_ : 2 * grid_.teams)),
      best_(device, static_cast<std::size_t>(tiles_) * tile_),
      sums_(keep_sums_ ? static_cast<std::size_t>(rows_) * neurons_ : 0) {}

int Thinker::tiles_a_launch() const {
    const auto table = static_cast<std::int64_t>(table_size());
    const std::int64_t brief = device_.traits().work_per_launch(grid_) / table / (inputs_ + 1);
    const int allowed = device_.traits().tile > 0 ? device_.traits().tile / tile_ : tiles_; // which counts patterns
    const std::int64_t room = std::min<std::int64_t>(keep_sums_ ? (1 << 22) / table : tiles_, allowed);
    return static_cast<int>(std::min<std::int64_t>(
        {std::max<std::int64_t>(brief, grid_.teams), std::max<std::int64_t>(room, 1), feed_.capacity(), tiles_}));
}

void Thinker::run(const std::stop_token& stop) {
    for (int done = 0; done < tiles_ && !stop.stop_requested(); done += launch_tiles_) {
        const int count = std::min(launch_tiles_, tiles_ - done);
        const ThinkPlan plan{.inputs = inputs_,
                             .neurons = neurons_,
                             .groups = groups_,
                             .first = feed_.place_range(done, count),
                             .done = done,
                             .tiles = count,
                             .keep_sums = keep_sums_ ? 1 : 0};
        launch(device_, Kernel::think, grid_, plan, feed_.samples(), weights_, tables_, best_);
        device_.finish(); // a queue of launches could not be stopped
        if (keep_sums_)
            fetch_sums(done, count);
    }
}

std::vector<int> Thinker::best() const {
    const std::vector<float> winners = best_.download();
    return {winners.begin(), winners.begin() + rows_};
}

void Thinker::fetch_sums(int first_tile, int tiles) {
    std::vector<float> tables(tiles * table_size());
    tables_.download(tables);
    const std::size_t first = static_cast<std::size_t>(first_tile) * tile_;
    for (int row = 0; row < std::min(tiles * tile_, rows_ - first_tile * tile_); ++row) {
        const float* column = &tables[row / tile_ * table_size() + row % tile_];
        for (std::ptrdiff_t neuron = 0; neuron < neurons_; ++neuron)
            sums_[(first + row) * neurons_ + neuron] = column[neuron * tile_];
    }
}

} // namespace neurarium
