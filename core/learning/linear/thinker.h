// A trained layer and many patterns on a device: the launches of kernels/tuned/think.h.
#pragma once

#include "core/learning/feed.h"
#include "core/learning/packing.h"

#include <stop_token>

namespace neurarium {

class Thinker {
public:
    enum class Keep { verdicts, sums_too };

    /// The data must outlive the thinker.
    Thinker(const Layer& layer, const Dataset& data, Device& device, Divide divide, Keep keep);

    /// The verdicts stay on the device.
    void run(const std::stop_token& stop = {});

    /// Fetches each row's strongest neuron.
    std::vector<int> best() const;
    /// rows × neurons
    std::vector<float>& sums() { return sums_; }

private:
    std::size_t table_size() const { return static_cast<std::size_t>(groups_) * group_ * tile_; }
    int tiles_a_launch() const;
    void fetch_sums(int first_tile, int tiles);

    Device& device_;
    int rows_;
    int inputs_;
    int neurons_;
    bool keep_sums_;
    int group_; ///< neurons
    int groups_;
    int tile_; ///< patterns
    int tiles_;
    Grid grid_;
    Feed feed_; ///< a row for each tile
    int launch_tiles_;
    Array<float> weights_;
    Array<float> tables_;
    Array<float> best_;
    std::vector<float> sums_;
};

} // namespace neurarium
