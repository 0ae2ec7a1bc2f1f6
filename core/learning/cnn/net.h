// The CNN on a device: the launches of kernels/tuned/cnn.h.
#pragma once

#include "core/learning/cnn/settings.h"
#include "core/learning/feed.h"
#include "core/learning/packing.h"

#include <stop_token>

namespace neurarium {

class CnnOnDevice {
public:
    using Images = FeedOf<double>;
    /// An image's pixels, row by row. They need last only until the next call.
    using ImageSource = std::function<std::span<const double>(int image)>;

    /// Throws a DeviceError on a device without double precision.
    CnnOnDevice(const Cnn& net, Device& device, Divide divide);

    void set(const Cnn& net) { net_.upload(packed(net)); }
    Cnn get() const { return unpacked(net_.download()); }

    /// Puts images on the device as the kernels like them. More than `room` bytes of them stream through it instead.
    Images feed(int images, ImageSource source, std::size_t room = Images::any_room) const;

    /// Ten scores for each of those images, of which there may be most_cnn_batch. `maps`, unless it is empty, gets
    /// 4,000 sums for each, before ReLU.
    void think(Images& images, std::span<const int> which, std::span<double> scores, std::span<double> maps = {});
    /// The first images, as many as there is room for in `scores`, in brief launches.
    void think_all(Images& images, std::span<double> scores, const std::stop_token& stop = {});

    /// A step for the images last thought about. `errors` are the loss's slopes by their scores.
    void learn(const Images& images, std::span<const double> errors, const CnnSettings& settings, double rate);
    void set_velocity(const Cnn& velocity) { velocity_.upload(packed(velocity)); }
    Cnn velocity() const { return unpacked(velocity_.download()); }

private:
    Packing by_cell(int columns) const;
    std::vector<double> packed(const Cnn& net) const;
    Cnn unpacked(const std::vector<double>& records) const;

    Device& device_;
    Traits traits_; ///< with a lane for each double
    Grid think_grid_;
    Grid learn_grid_;
    Array<double> net_;
    Array<double> velocity_;
    Array<int> rows_;
    Array<double> scores_;
    Array<double> scratch_;
};

} // namespace neurarium
