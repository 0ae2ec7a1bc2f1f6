#include "core/measure/cnn_course.h"

#include "core/learning/cnn/net.h"
#include "core/learning/cnn/reading.h"
#include "core/learning/learner.h"

namespace neurarium {
namespace {

class CnnCourse final : public Course {
public:
    CnnCourse(const Work& work, const std::stop_token& stop) : work_(work), net_(course_cnn(work.seed)) {
        for (std::int64_t image = 0; image < work.size; ++image) {
            throw_if_stopped(stop);
            images_.push_back(course_image(work.seed, image));
        }
    }

    DeviceSpec suited(const DeviceSpec& choice) const override {
        return suited_device(choice, static_cast<double>(work_.size) / 8);
    }
    std::unique_ptr<Entrant> enter(Device& device) const override { return std::make_unique<Reading>(*this, device); }

    /// Far closer than floats could come. Against the largest score, since one may cancel to almost nothing.
    bool agrees(const Answer& given, const Answer& expected) const override {
        const auto [lowest, highest] = std::ranges::minmax(expected);
        const double tolerance = 1e-12 * std::max(highest, -lowest);
        return std::ranges::equal(given, expected, [&](double a, double b) { return std::abs(a - b) <= tolerance; });
    }

private:
    class Reading final : public Entrant {
    public:
        Reading(const CnnCourse& course, Device& device)
            : net_(course.net_, device, divide_in_use(course.work_)),
              images_(net_.feed(static_cast<int>(course.images_.size()),
                                [&course](int image) { return std::span<const double>(course.images_[image]); })),
              scores_(course.images_.size() * Cnn::outputs) {}

        void run(const std::stop_token& stop) override { net_.think_all(images_, scores_, stop); }
        Answer answer(const std::stop_token& stop) override {
            run(stop);
            return scores_;
        }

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

std::unique_ptr<Course> make_cnn_course(const Work& work, const std::stop_token& stop) {
    return std::make_unique<CnnCourse>(work, stop);
}

} // namespace neurarium
