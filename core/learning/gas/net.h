// What every gas kernel needs on a device: the points, the neurons, and room to rank them.
#pragma once

#include "core/learning/feed.h"
#include "core/learning/packing.h"
#include "core/learning/state.h"
#include "kernels/plans.h"

namespace neurarium {

/// Blocks of neurons are padded to a multiple of this.
constexpr int neuron_group(const Traits& traits) {
    return traits.gpu_form ? RANK_CHUNK : 1;
}

struct GasNet {
    /// `frame` gives the centre and scale that points are measured in. The data must outlive the net.
    GasNet(const Dataset& data, const GasState& frame, int capacity, Device& device, Divide divide);

    /// They may be fewer than the capacity.
    void set(std::vector<float> places);
    /// The capacity, in whole vectors.
    std::size_t padded() const { return static_cast<std::size_t>(packing.rows()) * device.traits().lanes; }
    std::vector<float> places() const { return packing.unpack(neurons.download()); }
    /// How many points one launch may take, if each costs that many multiply-adds for each neuron.
    int brief_count(std::int64_t work) const;

    Device& device;
    Packing packing;
    GasPlan plan; ///< the fields that never change
    Grid grid;
    Feed points;
    Array<float> neurons;
    Array<float> distances;
    Array<float> scratch;
};

} // namespace neurarium
