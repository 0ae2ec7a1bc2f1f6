// A trained layer and many bitmaps on a device, packed for kernels/tuned/think_packed.h.
#pragma once

#include "core/data/dataset.h"
#include "core/devices/array.h"
#include "core/learning/layer.h"

#include <stop_token>

namespace neurarium {

enum class Arithmetic { integer, tables };

/// What `integer` multiplies the layer's weights by before it rounds them.
double integer_scale(const Layer& layer);

class PackedThinker {
public:
    /// A pixel above 0 counts as +1, and any other as −1. Throws an Error if the net is too large to pack. After a
    /// stop request the patterns are incomplete.
    PackedThinker(const Layer& layer, const Dataset& data, Device& device, Divide divide, Arithmetic arithmetic,
                  const std::stop_token& stop = {});

    /// The verdicts stay on the device.
    void run(const std::stop_token& stop = {});

    /// Fetches each row's strongest neuron.
    std::vector<int> best() const;
    /// The seconds that it took to pack the patterns and the weights, without sending them.
    double preparing() const { return preparing_; }

private:
    Device& device_;
    int rows_;
    Divide divide_;
    PackedPlan plan_;
    std::size_t padded_; ///< neurons
    Grid grid_;
    int launch_tiles_;
    Array<int> patterns_;
    Array<int> weights_;
    Array<float> tables_;
    Array<float> scratch_;
    Array<int> best_;
    double preparing_ = 0;
};

} // namespace neurarium
