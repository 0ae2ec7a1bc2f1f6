// The launches of kernels/plain/sum.h.
#include "core/learning/plain.h"

#include "core/learning/packing.h"

#include <numeric>

namespace neurarium {
namespace {

template <class Real>
class PlainAdding final : public PlainPass {
public:
    PlainAdding(Device& device, std::span<const float> numbers)
        : device_(device), rows_(divided_up(static_cast<int>(numbers.size()), row_length)),
          grid_(lone_workers(device.traits(), rows_)),
          numbers_(
              device, rows_, row_length,
              [numbers](int row, std::span<Real> packed) {
                  const auto rest = numbers.subspan(std::size_t{row_length} * row);
                  std::copy_n(rest.begin(), std::min(rest.size(), packed.size()), packed.begin());
              },
              1, plain_data_bytes),
          most_(brief_rows(device.traits(), grid_, std::min(rows_, numbers_.capacity()), row_length, 1)),
          sums_(device, most_) {}

    void run(const std::stop_token& stop) override {
        results_ = {0};
        for (int done = 0; done < rows_ && !stop.stop_requested(); done += most_) {
            const int count = std::min(most_, rows_ - done);
            const RowsPlan plan{numbers_.place_range(done, count), count, row_length};
            launch(device_, Kernel::plain_sum, grid_, plan, numbers_.samples(), sums_);
            const std::vector<Real> sums = sums_.download();
            results_[0] = std::accumulate(sums.begin(), sums.begin() + count, results_[0]);
        }
    }

private:
    static constexpr int row_length = 1024; ///< the last row is filled up with zeros

    Device& device_;
    int rows_;
    Grid grid_;
    FeedOf<Real> numbers_;
    int most_; ///< rows in a launch
    Array<Real> sums_;
};

} // namespace

std::unique_ptr<PlainPass> plain_adding(std::span<const float> numbers, Device& device) {
    return make_for_real<PlainPass, PlainAdding>(device, numbers);
}

} // namespace neurarium
