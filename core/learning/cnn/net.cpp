#include "core/learning/cnn/net.h"

#include "kernels/plans.h"

#include <fmt/format.h>

#include <numeric>

namespace neurarium {
namespace {

static_assert(Cnn::filter_count == CNN_FILTERS && Cnn::taps == CNN_TAPS && Cnn::cells == CNN_CELLS &&
              Cnn::outputs == CNN_OUTPUTS);

constexpr int most_images_a_launch = 8192;
constexpr std::size_t cnn_record = CNN_RECORD;
constexpr std::size_t cnn_taps_at = std::size_t{CNN_CELLS} * CNN_OUTPUTS;

Traits traits_for_doubles(const Device& device) {
    Traits traits = device.traits();
    if (traits.double_lanes == 0)
        throw DeviceError(fmt::format("The CNN needs double precision, which {} lacks.", device.info().hardware),
                          "Choose another device.");
    traits.lanes = traits.double_lanes;
    return traits;
}

/// Pairs each number of a net with its place in the filters' records.
void pair_with_records(auto& net, const Packing& packing, const auto& visit) {
    auto weight = net.weights.begin();
    for (int output = 0; output < Cnn::outputs; ++output)
        for (int filter = 0; filter < Cnn::filter_count; ++filter)
            for (int cell = 0; cell < Cnn::cells; ++cell)
                visit(*weight++, filter * cnn_record + packing.at(cell, output));
    for (std::size_t tap = 0; tap < net.filters.size(); ++tap)
        visit(net.filters[tap], tap / Cnn::taps * cnn_record + cnn_taps_at + tap % Cnn::taps);
}

} // namespace

CnnOnDevice::CnnOnDevice(const Cnn& net, Device& device, Divide divide)
    : device_(device), traits_(traits_for_doubles(device)),
      // With a team for each image, small teams fill a GPU and have few parts to add up.
      think_grid_(traits_.grid(divide, most_images_a_launch, divide == Divide::loop ? 32 : Cnn::cells)),
      learn_grid_(traits_.grid(divide, Cnn::filter_count, Cnn::cells / traits_.lanes)), net_(device, packed(net)),
      velocity_(device, net_.size()), rows_(device, most_images_a_launch),
      scores_(device, std::size_t{most_images_a_launch} * Cnn::outputs),
      scratch_(device, std::max(2 * think_grid_.teams * think_grid_.workers * Cnn::outputs,
                                Cnn::filter_count * learn_grid_.workers * Cnn::taps)) {}

Packing CnnOnDevice::by_cell(int columns) const {
    return {traits_, Lanes::across_neurons, Cnn::cells, columns};
}

std::vector<double> CnnOnDevice::packed(const Cnn& net) const {
    std::vector<double> records(Cnn::filter_count * cnn_record);
    pair_with_records(net, by_cell(Cnn::outputs), [&](double number, std::size_t at) { records[at] = number; });
    return records;
}

Cnn CnnOnDevice::unpacked(const std::vector<double>& records) const {
    Cnn net;
    pair_with_records(net, by_cell(Cnn::outputs), [&](double& number, std::size_t at) { number = records[at]; });
    return net;
}

CnnOnDevice::Images CnnOnDevice::feed(int images, ImageSource source, std::size_t room) const {
    const Packing packing = by_cell(Cnn::taps);
    std::vector<int> pixel_for(Cnn::pixels);
    for (int cell = 0; cell < Cnn::cells; ++cell)
        for (int tap = 0; tap < Cnn::taps; ++tap)
            pixel_for[packing.at(cell, tap)] = Cnn::pixel_at(cell, tap);
    const auto pack = [pixel_for, source = std::move(source)](int image, std::span<double> packed) {
        const std::span<const double> pixels = source(image);
        std::ranges::transform(pixel_for, packed.begin(), [pixels](int pixel) { return pixels[pixel]; });
    };
    return {device_, images, Cnn::pixels, pack, 1, room};
}

void CnnOnDevice::think(Images& images, std::span<const int> which, std::span<double> scores, std::span<double> maps) {
    if (std::ssize(which) > images.capacity())
        throw out_of_device_memory(device_.info(), which.size() * Cnn::pixels * sizeof(double));
    std::vector<int> rows(which.begin(), which.end());
    images.place(rows);
    rows_.upload(rows);
    std::optional<Array<double>> kept;
    if (!maps.empty())
        kept.emplace(device_, maps.size());
    launch(device_, Kernel::cnn_think, think_grid_, CnnPlan{static_cast<int>(rows.size()), kept ? 1 : 0},
           images.samples(), rows_, net_, scratch_, scores_, kept ? *kept : velocity_);
    scores_.download(scores);
    if (!kept)
        return;
    const std::vector<double> sums = kept->download();
    const Packing packing = by_cell(Cnn::filter_count);
    for (std::size_t i = 0; i < maps.size(); ++i) {
        const auto feature = static_cast<int>(i % Cnn::features);
        maps[i] = sums[i - feature + packing.at(feature % Cnn::cells, feature / Cnn::cells)];
    }
}

void CnnOnDevice::think_all(Images& images, std::span<double> scores, const std::stop_token& stop) {
    constexpr int work = Cnn::features * (Cnn::taps + Cnn::outputs);
    const auto brief = static_cast<std::size_t>(std::clamp<std::int64_t>(
        traits_.work_per_launch(think_grid_) / work, 1, std::min(most_images_a_launch, images.capacity())));
    const std::size_t count = scores.size() / Cnn::outputs;
    for (std::size_t first = 0; first < count && !stop.stop_requested(); first += brief) {
        std::vector<int> which(std::min(brief, count - first));
        std::iota(which.begin(), which.end(), static_cast<int>(first));
        think(images, which, scores.subspan(first * Cnn::outputs, which.size() * Cnn::outputs));
    }
}

void CnnOnDevice::learn(const Images& images, std::span<const double> errors, const CnnSettings& settings,
                        double rate) {
    scores_.upload(errors);
    const CnnPlan plan{.images = static_cast<int>(errors.size() / Cnn::outputs),
                       .edges_only = settings.edges_only ? 1 : 0,
                       .rate = static_cast<float>(rate),
                       .momentum = static_cast<float>(settings.momentum),
                       .l2 = static_cast<float>(settings.l2)};
    launch(device_, Kernel::cnn_learn, learn_grid_, plan, images.samples(), rows_, scores_, net_, velocity_, scratch_);
}

} // namespace neurarium
