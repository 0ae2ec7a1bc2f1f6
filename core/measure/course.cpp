#include "core/measure/course.h"

#include "core/data/random.h"
#include "core/devices/cpu_device.h"
#include "core/learning/gas/rules.h"
#include "core/learning/learner.h"
#include "core/learning/linear/packed_thinker.h"
#include "core/learning/linear/thinker.h"
#include "core/measure/cnn_course.h"
#include "core/measure/sum_course.h"

#include <cmath>
#include <numeric>

namespace neurarium {
namespace {

constexpr int batch_epochs = 5;

/// Each is one of `classes` random bitmaps, with that share of its pixels flipped.
Dataset noisy_patterns(const Work& work, int rows, int classes, double noise, const std::stop_token& stop = {}) {
    Dataset data{.rows = rows, .features = work.inputs};
    Random random(work.seed, Purpose::workload);
    std::vector<float> clean(static_cast<std::size_t>(classes) * work.inputs);
    for (float& pixel : clean)
        pixel = random.below(2) == 0 ? -1 : 1;
    for (int label = 0; label < classes; ++label)
        data.classes.push_back(std::to_string(label));
    data.values.reserve(static_cast<std::size_t>(rows) * work.inputs);
    for (int row = 0; row < rows; ++row) {
        if (row % 256 == 0)
            throw_if_stopped(stop);
        data.labels.push_back(row % classes);
        const auto source = clean.begin() + static_cast<std::ptrdiff_t>(row % classes) * work.inputs;
        const auto copy = data.values.insert(data.values.end(), source, source + work.inputs);
        for (int flip = 0; flip < static_cast<int>(noise * work.inputs); ++flip)
            copy[random.below(work.inputs)] *= -1;
    }
    return data;
}

Dataset uniform_points(const Work& work, int rows, const std::stop_token& stop) {
    Dataset data{.rows = rows, .features = work.inputs};
    data.values.reserve(static_cast<std::size_t>(rows) * work.inputs);
    Random random(work.seed, Purpose::workload);
    for (int row = 0; row < rows; ++row) {
        throw_if_stopped(stop);
        for (int input = 0; input < work.inputs; ++input)
            data.values.push_back(static_cast<float>(random.uniform()));
    }
    return data;
}

class ThinkingCourse final : public Course {
public:
    ThinkingCourse(const Work& work, const std::stop_token& stop)
        : divide_(divide_in_use(work)),
          data_(noisy_patterns(work, static_cast<int>(work.size), work.neurons, 0.15, stop)),
          layer_(starting_state({std::make_shared<Dataset>(noisy_patterns(work, 1, work.neurons, 0)),
                                 LinearSettings{.start_spread = 1}, work.seed})
                     .linear()
                     .layer),
          stop_(stop) {
        if (work.variant != "integer" && work.variant != "tables")
            return;
        packed_ = work.variant == "integer" ? Arithmetic::integer : Arithmetic::tables;
        const auto simd = open_cpu({.kind = DeviceKind::simd});
        Thinker multiplying(layer_, data_, *simd, Divide::loop, Thinker::Keep::verdicts);
        multiplying.run(stop);
        throw_if_stopped(stop);
        multiplied_ = multiplying.best();
    }

    DeviceSpec suited(const DeviceSpec& choice) const override {
        return suited_device(choice, static_cast<double>(layer_.weights.size()) * data_.rows / 500'000);
    }
    std::unique_ptr<Entrant> enter(Device& device) const override {
        if (packed_)
            return std::make_unique<PackedThinking>(*this, device, *packed_);
        return std::make_unique<Thinking>(*this, device);
    }
    std::optional<Answer> known_answer() const override {
        return packed_ ? std::optional(Answer(multiplied_.begin(), multiplied_.end())) : std::nullopt;
    }

    /// Either side of a near-tie is right. Integers move each weight of both neurons by up to half a unit.
    bool agrees(const Answer& given, const Answer& expected) const override {
        const double rounding = packed_ == Arithmetic::integer ? (layer_.inputs + 1) / integer_scale(layer_) : 0;
        for (int row = 0; row < data_.rows; ++row) {
            if (given[row] != expected[row] &&
                !(given[row] >= 0 && given[row] < layer_.neurons &&
                  std::abs(sum(row, given[row]) - sum(row, expected[row])) < 1e-6 * layer_.inputs + rounding))
                return false;
        }
        return true;
    }

private:
    class Thinking final : public Entrant {
    public:
        Thinking(const ThinkingCourse& course, Device& device)
            : thinker_(course.layer_, course.data_, device, course.divide_, Thinker::Keep::verdicts) {}

        void run(const std::stop_token& stop) override { thinker_.run(stop); }
        void fetch() override { thinker_.best(); }
        Answer answer(const std::stop_token& stop) override {
            run(stop);
            const std::vector<int> best = thinker_.best();
            return {best.begin(), best.end()};
        }

    private:
        Thinker thinker_;
    };

    class PackedThinking final : public Entrant {
    public:
        PackedThinking(const ThinkingCourse& course, Device& device, Arithmetic arithmetic)
            : multiplied_(course.multiplied_),
              thinker_(course.layer_, course.data_, device, course.divide_, arithmetic, course.stop_) {
            throw_if_stopped(course.stop_);
        }

        void run(const std::stop_token& stop) override { thinker_.run(stop); }
        void fetch() override { verdicts_ = thinker_.best(); }
        Answer answer(const std::stop_token& stop) override {
            run(stop);
            fetch();
            return {verdicts_.begin(), verdicts_.end()};
        }
        Remarks remarks() const override {
            const double differing = std::inner_product(verdicts_.begin(), verdicts_.end(), multiplied_.begin(), 0.0,
                                                        std::plus(), std::not_equal_to());
            return {.differing = differing / static_cast<double>(multiplied_.size()),
                    .preparing = thinker_.preparing()};
        }

    private:
        const std::vector<int>& multiplied_;
        PackedThinker thinker_;
        std::vector<int> verdicts_;
    };

    double sum(int row, double verdict) const {
        const int neuron = static_cast<int>(verdict);
        double total = layer_.bias[neuron];
        for (int input = 0; input < layer_.inputs; ++input)
            total += layer_.row(neuron)[input] * data_.value(row, input);
        return total;
    }

    Divide divide_;
    Dataset data_;
    Layer layer_;
    std::stop_token stop_;
    std::optional<Arithmetic> packed_;
    std::vector<int> multiplied_; ///< for a packed variant, the verdicts by multiply-add
};

class LearningCourse : public Course {
public:
    explicit LearningCourse(Job job) : job_(std::move(job)), start_(starting_state(job_)) {}

    DeviceSpec suited(const DeviceSpec& choice) const final { return suited_device(choice, job_); }
    std::unique_ptr<Entrant> enter(Device& device) const final { return std::make_unique<Learning>(*this, device); }

protected:
    virtual Answer judged(const State& after_one_step, const State& at_end, const std::stop_token& stop) const = 0;

    Job job_;

private:
    class Learning final : public Entrant {
    public:
        Learning(const LearningCourse& course, Device& device)
            : course_(course), learner_(make_learner(course.job_, course.start_, device)) {}

        void reset() override { learner_->restore(course_.start_); }
        void run(const std::stop_token& stop) override {
            learner_->advance(std::numeric_limits<std::int64_t>::max(), stop);
        }
        void fetch() override { learner_->state(); }
        Answer answer(const std::stop_token& stop) override {
            reset();
            learner_->advance(1, stop);
            const State after_one_step = learner_->state();
            run(stop);
            throw_if_stopped(stop);
            return course_.judged(after_one_step, learner_->state(), stop);
        }

    private:
        const LearningCourse& course_;
        std::unique_ptr<Learner> learner_;
    };

    State start_;
};

/// ADALINE forgets rounding errors as it learns. A perceptron would not, so it works in whole numbers and has none.
class LinearCourse final : public LearningCourse {
public:
    explicit LinearCourse(const Work& work)
        : LearningCourse({std::make_shared<Dataset>(noisy_patterns(work, rows_for(work), work.neurons, 0)),
                          settings_for(work), work.seed, divide_in_use(work)}) {}

    bool agrees(const Answer& given, const Answer& expected) const override {
        double largest = 0;
        for (const double weight : expected)
            largest = std::max(largest, std::abs(weight));
        return std::ranges::equal(given, expected,
                                  [&](double a, double b) { return std::abs(a - b) <= 1e-3 * largest; });
    }

private:
    /// One for each neuron, or more to make up whole batches.
    static int rows_for(const Work& work) {
        const int batch = std::max(work.batch, 1);
        return (work.neurons + batch - 1) / batch * batch;
    }

    /// In batches it is shown as many patterns as it would be online.
    static LinearSettings settings_for(const Work& work) {
        LinearSettings settings{.stop_when_done = false};
        settings.batch = std::max(work.batch, 1);
        settings.steps = (work.size + settings.batch - 1) / settings.batch;
        if (work.workload == Workload::perceptron) {
            settings.rule = Rule::perceptron;
            settings.rate = settings.batch; // a batch's change is the mean
            settings.start_spread = 0;
        }
        return settings;
    }

    Answer judged(const State& after_one_step, const State& at_end, const std::stop_token& /*stop*/) const override {
        Answer weights;
        for (const State* state : {&after_one_step, &at_end})
            for (const auto* part : {&state->linear().layer.weights, &state->linear().layer.bias})
                weights.insert(weights.end(), part->begin(), part->end());
        return weights;
    }
};

/// One epoch of ten classes. A ReLU that tips the other way changes all that follows, so the first
/// step's weights are compared, and then only the epoch's loss.
class MlpCourse final : public LearningCourse {
public:
    MlpCourse(const Work& work, int batch, const std::stop_token& stop)
        : LearningCourse(
              {std::make_shared<Dataset>(noisy_patterns(work, static_cast<int>(work.size), 10, 0.6, stop)),
               MlpSettings{
                   .hidden = {work.neurons}, .batch = batch, .tolerance = 0, .steps = (work.size + batch - 1) / batch},
               work.seed, divide_in_use(work)}) {}

    bool agrees(const Answer& given, const Answer& expected) const override {
        return std::equal(given.begin(), given.end() - 1, expected.begin(),
                          [](double a, double b) { return std::abs(a - b) <= 2e-5; }) &&
               std::abs(given.back() - expected.back()) <= 0.02 * expected.back();
    }

private:
    Answer judged(const State& after_one_step, const State& at_end, const std::stop_token& /*stop*/) const override {
        // The output layer's step depends on every hidden neuron, but not on which side of a kink each was.
        const std::vector<float>& weights = after_one_step.mlp().layers.back().weights;
        Answer answer(weights.begin(), weights.end());
        answer.push_back(at_end.curve.points.empty() ? std::nan("") : at_end.curve.points.back().error);
        return answer;
    }
};

/// One swapped rank sends two runs apart for good, so the first step is compared, and then only the final error.
class GasCourse final : public LearningCourse {
public:
    GasCourse(const Work& work, const std::stop_token& stop) : LearningCourse(gas_job(work, stop)) {}

    bool agrees(const Answer& given, const Answer& expected) const override {
        const std::size_t dimensions = job_.data->features;
        int swapped = 0;
        for (std::size_t first = 0; first + 1 < expected.size(); first += dimensions) {
            double gap = 0;
            for (std::size_t at = first; at < first + dimensions; ++at)
                gap += std::abs(given[at] - expected[at]);
            if (!std::isfinite(gap))
                return false;
            swapped += gap > 2e-4 * static_cast<double>(dimensions) ? 1 : 0;
        }
        const int neurons = job_.gas().neurons;
        return swapped <= std::min(neurons / 8, 2 + neurons / 100) &&
               std::abs(given.back() - expected.back()) <= 0.05 * expected.back() + 1e-9;
    }

private:
    static Job gas_job(const Work& work, const std::stop_token& stop) {
        const bool batch = work.workload == Workload::gas_batch;
        GasSettings settings = GasSettings::standard(batch ? GasMethod::batch : GasMethod::online, work.neurons);
        settings.steps = batch ? batch_epochs : work.size;
        return {std::make_shared<Dataset>(uniform_points(work, batch ? static_cast<int>(work.size) : 2000, stop)),
                settings, work.seed, divide_in_use(work)};
    }

    Answer judged(const State& after_one_step, const State& at_end, const std::stop_token& stop) const override {
        Answer answer(after_one_step.gas().places.begin(), after_one_step.gas().places.end());
        answer.push_back(gas_fit(*job_.data, at_end.gas(), stop).quantization_error);
        return answer;
    }
};

} // namespace

std::unique_ptr<Course> make_course(const Work& work, const std::stop_token& stop) {
    check_work(work);
    switch (work.workload) {
    case Workload::think:
        return std::make_unique<ThinkingCourse>(work, stop);
    case Workload::adaline:
    case Workload::perceptron:
        return std::make_unique<LinearCourse>(work);
    case Workload::mlp:
        return std::make_unique<MlpCourse>(work, samples_to_an_update(work), stop);
    case Workload::cnn:
        return make_cnn_course(work, stop);
    case Workload::gas:
    case Workload::gas_batch:
        return std::make_unique<GasCourse>(work, stop);
    case Workload::sum:
        break;
    }
    return make_sum_course(work, stop);
}

} // namespace neurarium
