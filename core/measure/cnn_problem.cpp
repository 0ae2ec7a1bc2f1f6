#include "core/measure/cnn_problem.h"

#include "core/learning/cnn/net.h"
#include "core/learning/cnn/reading.h"
#include "core/learning/plain.h"

namespace neurarium {
namespace {

class CnnProblem final : public Problem {
public:
    CnnProblem(const Work& work, const std::stop_token& stop) : work_(work), net_(course_cnn(work.seed)) {
        for (std::int64_t image = 0; image < work.size; ++image) {
            throw_if_stopped(stop);
            images_.push_back(course_image(work.seed, image));
        }
    }

    DeviceSpec suited(const DeviceSpec& choice) const override {
        return suited_device(choice, static_cast<double>(work_.size) / 8);
    }
    std::unique_ptr<Solver> solver(Device& device, std::string_view variant) const override {
        if (variant == plain_variant)
            return plain_solver(plain_cnn_thinking(net_, images_, device, divide_in_use(work_)));
        return std::make_unique<Reading>(*this, device);
    }

    /// Far closer than floats could come. Against the largest score, since one may cancel to almost nothing.
    bool agrees(const Answer& given, const Answer& expected, std::string_view /*variant*/) const override {
        const auto [lowest, highest] = std::ranges::minmax(expected);
        const double tolerance = 1e-12 * std::max(highest, -lowest);
        return std::ranges::equal(given, expected, [&](double a, double b) { return std::abs(a - b) <= tolerance; });
    }

private:
    class Reading final : public Solver {
    public:
        Reading(const CnnProblem& problem, Device& device)
            : net_(problem.net_, device, divide_in_use(problem.work_)),
              images_(net_.feed(static_cast<int>(problem.images_.size()),
                                [&problem](int image) { return std::span<const double>(problem.images_[image]); })),
              scores_(problem.images_.size() * Cnn::outputs) {}

        void run(const std::stop_token& stop) override { net_.think_all(images_, scores_, stop); }
        Answer answer(const std::stop_token& /*stop*/) override { return scores_; }

    private:
        CnnOnDevice net_;
        CnnOnDevice::Images images_;
        Answer scores_;
    };

    Work work_;
    Cnn net_;
    std::vector<std::vector<double>> images_;
};

} // namespace

std::unique_ptr<Problem> make_cnn_problem(const Work& work, const std::stop_token& stop) {
    return std::make_unique<CnnProblem>(work, stop);
}

} // namespace neurarium
