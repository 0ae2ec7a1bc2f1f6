#include "core/learning/gas/net.h"

#include <cmath>

namespace neurarium {
namespace {

Feed::Packer point_packer(const Dataset& data, const GasState& frame) {
    std::vector<double> shift;
    shift.reserve(data.features);
    for (int d = 0; d < data.features; ++d)
        shift.push_back(data.origin_of(d) - frame.centre[d]);
    return [&data, shift, shrink = 1 / frame.scale](int row, std::span<float> packed) {
        for (int d = 0; d < data.features; ++d)
            packed[d] = static_cast<float>((data.row(row)[d] + shift[d]) * shrink);
    };
}

} // namespace

GasNet::GasNet(const Dataset& data, const GasState& frame, int capacity, Device& device, Divide divide)
    : device(device),
      packing(device.traits(), Lanes::across_neurons, capacity, frame.dimensions, neuron_group(device.traits())),
      plan{.neurons = capacity, .blocks = packing.rows(), .dimensions = frame.dimensions},
      // Each team costs a table of sums and room to rank, so it should have some points to show for them.
      grid(device.traits().grid(
          divide, std::min(divided_up(data.rows, 32), (1 << 25) / plan.neurons / (plan.dimensions + 40)),
          packing.rows() * (divide == Divide::net ? static_cast<int>(std::sqrt(frame.dimensions)) : 1))),
      points(device, data.rows, data.features, point_packer(data, frame)), neurons(device, packing.size()),
      distances(device, 2 * std::max<std::size_t>(padded(), grid.workers) * grid.teams),
      scratch(device, RANK_ROOM(padded()) * grid.teams * (device.traits().gpu_form ? 1 : grid.workers)) {}

void GasNet::set(std::vector<float> places) {
    places.resize(static_cast<std::size_t>(plan.neurons) * plan.dimensions, FAR_AWAY);
    neurons.upload(packing.pack(places, FAR_AWAY));
}

int GasNet::brief_count(std::int64_t work) const {
    const std::int64_t each = work * plan.blocks * device.traits().lanes;
    // A team adds up its points in floats, which stay accurate over a few thousand.
    const std::int64_t most = std::min<std::int64_t>(points.capacity(), std::int64_t{4096} * grid.teams);
    return static_cast<int>(std::min(
        std::max<std::int64_t>(device.traits().work_per_launch(grid) / each, std::int64_t{PULL_TILE} * grid.teams),
        most));
}

} // namespace neurarium
