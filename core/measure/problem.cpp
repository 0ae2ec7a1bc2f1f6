#include "core/measure/problem.h"

#include "core/data/random.h"
#include "core/devices/cpu_device.h"
#include "core/devices/reference.h"
#include "core/learning/gas/rules.h"
#include "core/learning/learner.h"
#include "core/learning/linear/packed_thinker.h"
#include "core/learning/linear/thinker.h"
#include "core/learning/plain.h"
#include "core/measure/cnn_problem.h"
#include "core/measure/sum_problem.h"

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

class PlainSolver final : public Solver {
public:
    PlainSolver(std::unique_ptr<PlainPass> pass, Remarks remarks) : pass_(std::move(pass)), remarks_(remarks) {}

    void run(const std::stop_token& stop) override { pass_->run(stop); }
    Answer answer(const std::stop_token& /*stop*/) override { return pass_->results(); }
    Remarks remarks(const Answer& /*given*/, const Answer& /*right*/) const override { return remarks_; }

private:
    std::unique_ptr<PlainPass> pass_;
    Remarks remarks_;
};

class ThinkingProblem final : public Problem {
public:
    ThinkingProblem(const Work& work, const std::stop_token& stop)
        : divide_(divide_in_use(work)),
          data_(noisy_patterns(work, static_cast<int>(work.size), work.neurons, 0.15, stop)),
          layer_(starting_state({std::make_shared<Dataset>(noisy_patterns(work, 1, work.neurons, 0)),
                                 LinearSettings{.start_spread = 1}, work.seed})
                     .linear()
                     .layer),
          stop_(stop) {}

    DeviceSpec suited(const DeviceSpec& choice) const override {
        return suited_device(choice, static_cast<double>(layer_.weights.size()) * data_.rows / 500'000);
    }
    std::unique_ptr<Solver> solver(Device& device, std::string_view variant) const override {
        if (variant == plain_variant)
            return plain_solver(plain_thinking(layer_, data_, device, divide_));
        if (variant != "integer" && variant != "tables")
            return std::make_unique<Thinking<Thinker>>(layer_, data_, device, divide_, Thinker::Keep::verdicts);
        auto packed = std::make_unique<Thinking<PackedThinker>>(
            layer_, data_, device, divide_, variant == "integer" ? Arithmetic::integer : Arithmetic::tables, stop_);
        throw_if_stopped(stop_);
        return packed;
    }

    /// Either side of a near-tie is right. Integers move each weight of both neurons by up to half a unit.
    bool agrees(const Answer& given, const Answer& expected, std::string_view variant) const override {
        const double rounding = variant == "integer" ? (layer_.inputs + 1) / integer_scale(layer_) : 0;
        for (int row = 0; row < data_.rows; ++row) {
            if (given[row] != expected[row] &&
                !(given[row] >= 0 && given[row] < layer_.neurons &&
                  std::abs(sum(row, given[row]) - sum(row, expected[row])) < 1e-6 * layer_.inputs + rounding))
                return false;
        }
        return true;
    }

private:
    template <class AnyThinker>
    class Thinking final : public Solver {
    public:
        explicit Thinking(auto&&... arguments) : thinker_(arguments...) {}

        void run(const std::stop_token& stop) override { thinker_.run(stop); }
        void fetch() override { thinker_.best(); }
        Answer answer(const std::stop_token& /*stop*/) override {
            const std::vector<int> best = thinker_.best();
            return {best.begin(), best.end()};
        }
        Remarks remarks([[maybe_unused]] const Answer& given, [[maybe_unused]] const Answer& right) const override {
            if constexpr (std::is_same_v<AnyThinker, PackedThinker>) {
                const double differing = std::inner_product(given.begin(), given.end(), right.begin(), 0.0, std::plus(),
                                                            std::not_equal_to());
                return {.differing = differing / static_cast<double>(right.size()), .preparing = thinker_.preparing()};
            }
            return {};
        }

    private:
        AnyThinker thinker_;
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
};

class LearningProblem : public Problem {
public:
    explicit LearningProblem(Job job) : job_(std::move(job)), start_(starting_state(job_)) {}

    DeviceSpec suited(const DeviceSpec& choice) const final { return suited_device(choice, job_); }
    std::unique_ptr<Solver> solver(Device& device, std::string_view variant) const final {
        const auto make = variant == plain_variant ? make_plain_learner : make_learner;
        return std::make_unique<Learning>(*this, make(job_, start_, device));
    }

protected:
    virtual Answer judged(const State& after_one_step, const State& at_end, const std::stop_token& stop) const = 0;

    Job job_;

private:
    class Learning final : public Solver {
    public:
        Learning(const LearningProblem& problem, std::unique_ptr<Learner> learner)
            : problem_(problem), learner_(std::move(learner)) {}

        void reset() override { learner_->restore(problem_.start_); }
        void run(const std::stop_token& stop) override {
            learner_->advance(std::numeric_limits<std::int64_t>::max(), stop);
        }
        void fetch() override { learner_->state(); }
        void warm_up(const std::stop_token& stop) override {
            reset();
            learner_->advance(1, stop);
            after_one_step_ = learner_->state();
            run(stop);
        }
        Answer answer(const std::stop_token& stop) override {
            return problem_.judged(after_one_step_, learner_->state(), stop);
        }

    private:
        const LearningProblem& problem_;
        std::unique_ptr<Learner> learner_;
        State after_one_step_;
    };

    State start_;
};

/// ADALINE forgets rounding errors as it learns. A perceptron would not, so it works in whole numbers and has none.
class LinearProblem final : public LearningProblem {
public:
    explicit LinearProblem(const Work& work)
        : LearningProblem({std::make_shared<Dataset>(noisy_patterns(work, rows_for(work), work.neurons, 0)),
                           settings_for(work), work.seed, divide_in_use(work)}) {}

    bool agrees(const Answer& given, const Answer& expected, std::string_view /*variant*/) const override {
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
            settings.method = Method::perceptron;
            settings.rate = settings.batch; // a batch's change is the mean
            settings.margin = 0.5;          // as good as 0 for whole numbers, even where the mean has rounded them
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
class MlpProblem final : public LearningProblem {
public:
    MlpProblem(const Work& work, int batch, const std::stop_token& stop)
        : LearningProblem(
              {std::make_shared<Dataset>(noisy_patterns(work, static_cast<int>(work.size), 10, 0.6, stop)),
               MlpSettings{
                   .hidden = {work.neurons}, .batch = batch, .tolerance = 0, .steps = (work.size + batch - 1) / batch},
               work.seed, divide_in_use(work)}) {}

    bool agrees(const Answer& given, const Answer& expected, std::string_view /*variant*/) const override {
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
class GasProblem final : public LearningProblem {
public:
    GasProblem(const Work& work, const std::stop_token& stop) : LearningProblem(gas_job(work, stop)) {}

    bool agrees(const Answer& given, const Answer& expected, std::string_view /*variant*/) const override {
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
        // With hardly more points than neurons, a batch brings two neurons closer than floats can tell apart, and
        // whether they part again decides if a point gets one to itself. That is worth up to the points' variance.
        const int points = job_.data->rows;
        const bool crowded = job_.gas().method == Method::batch && points < 4 * neurons;
        const double one_point = crowded ? static_cast<double>(dimensions) / 12 / points : 0;
        return swapped <= std::min(neurons / 8, 2 + neurons / 100) &&
               std::abs(given.back() - expected.back()) <= 0.05 * expected.back() + one_point + 1e-9;
    }

private:
    static Job gas_job(const Work& work, const std::stop_token& stop) {
        const bool batch = work.workload == Workload::gas_batch;
        GasSettings settings = GasSettings::standard(batch ? Method::batch : Method::online, work.neurons);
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

double plain_operations(const Work& work) {
    const double neurons = work.neurons;
    const double ranking = neurons * (2.0 * work.inputs + neurons / 2 + 20);
    switch (work.workload) {
    case Workload::mlp:
        return 3 * neurons * (work.inputs + 10);
    case Workload::gas:
        return ranking;
    case Workload::gas_batch:
        return batch_epochs * ranking;
    case Workload::cnn:
        return Cnn::features * (Cnn::taps + Cnn::outputs);
    default:
        return neurons * work.inputs;
    }
}

std::unique_ptr<Solver> plain_solver(std::unique_ptr<PlainPass> pass, Remarks remarks) {
    return std::make_unique<PlainSolver>(std::move(pass), remarks);
}

Answer Problem::answer_on(Device& device, std::string_view variant, const std::stop_token& stop) const {
    const std::unique_ptr<Solver> solving = solver(device, variant);
    solving->warm_up(stop);
    throw_if_stopped(stop);
    Answer given = solving->answer(stop);
    throw_if_stopped(stop);
    return given;
}

Answer right_answer(const Problem& problem, const Work& work, const std::stop_token& stop, double most_operations) {
    const std::unique_ptr<Device> reference = open_reference();
    const double affordable = std::max(most_operations / plain_operations(work), 1.0);
    if (static_cast<double>(work.size) <= affordable)
        return problem.answer_on(*reference, plain_variant, stop);
    Work shorter = work;
    shorter.size = static_cast<std::int64_t>(std::ceil(affordable / 10));
    const std::unique_ptr<Problem> sample = make_problem(shorter, stop);
    const std::unique_ptr<Device> core = open_cpu({.kind = DeviceKind::simd});
    if (!sample->agrees(sample->answer_on(*core, {}, stop), sample->answer_on(*reference, plain_variant, stop), {}))
        throw DeviceError("The tuned kernels disagree with the plain ones, so nothing was timed.",
                          "Run the device check.");
    return problem.answer_on(*core, {}, stop);
}

std::unique_ptr<Problem> make_problem(const Work& work, const std::stop_token& stop) {
    check_work(work);
    switch (work.workload) {
    case Workload::think:
        return std::make_unique<ThinkingProblem>(work, stop);
    case Workload::adaline:
    case Workload::perceptron:
        return std::make_unique<LinearProblem>(work);
    case Workload::mlp:
        return std::make_unique<MlpProblem>(work, samples_to_an_update(work), stop);
    case Workload::cnn:
        return make_cnn_problem(work, stop);
    case Workload::gas:
    case Workload::gas_batch:
        return std::make_unique<GasProblem>(work, stop);
    case Workload::sum:
        break;
    }
    return make_sum_problem(work, stop);
}

} // namespace neurarium
