#include "core/data/random.h"
#include "core/devices/cpu_device.h"
#include "core/learning/linear/ending.h"
#include "core/learning/linear/rules.h"
#include "core/learning/linear/separability.h"
#include "core/learning/linear/thinking.h"
#include "core/learning/sample_order.h"
#include "tests/support/samples.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

namespace neurarium {
namespace {

using testing::HasSubstr;
using testing::Not;

std::shared_ptr<Dataset> xor_gate() {
    return gate_data({-1, 1, 1, -1});
}

TEST(Adaline, ConvergesOnlyWhenEveryPatternIsBelowTheTolerance) {
    for (const Order order : {Order::shuffled, Order::fixed, Order::random}) {
        const Job job{random_data(6, 20, 3), LinearSettings{.order = order}};
        const State end = trained(job);
        ASSERT_EQ(end.stopped, Stop::converged);
        const std::vector<float> sums = think(end.linear().layer, *job.data);
        const std::vector<float> targets = linear_targets(*job.data);
        for (std::size_t row = 0; row < 6; ++row) {
            double error = 0;
            for (std::size_t at = 3 * row; at < 3 * row + 3; ++at)
                error += std::pow(targets[at] - sums[at], 2) / 2;
            EXPECT_LT(error, 1e-4);
        }
    }
}

TEST(Adaline, SettlesOnTheBestLinearFitWhenNoneIsExact) {
    const Job job{gate_data({1, -1, -1, -1}), LinearSettings{}};
    const State end = trained(job);
    EXPECT_EQ(end.stopped, Stop::levelled);
    EXPECT_THAT(end.linear().layer.weights, testing::Each(testing::FloatNear(0.5F, 0.005F)));
    EXPECT_NEAR(end.linear().layer.bias[0], -0.5, 0.005);
    EXPECT_THAT(linear_ending(job, end).words,
                testing::AllOf(HasSubstr("best linear fit"), Not(HasSubstr("separable"))));
}

TEST(Adaline, DoesNotMistakeATinyRateForAPlateau) {
    const Job job{random_data(4, 20, 2), LinearSettings{.rate = 1e-9}};
    EXPECT_EQ(trained(job, 200'000).stopped, Stop::not_yet);
}

TEST(Adaline, TheDefaultRateNeverDiverges) {
    Random random(1, Purpose::workload);
    for (int trial = 0; trial < 60; ++trial) {
        const auto data = random_data(1 + random.below(30), 1 + random.below(40), 1 + random.below(4), trial);
        const double size = std::pow(10, random.uniform(-8, 11));
        for (float& value : data->values)
            value =
                static_cast<float>((value + (trial % 2 == 0 ? 0.0 : 1.0)) * size * (random.below(20) == 0 ? 1 : 0.01));
        const Job job{
            data, LinearSettings{.momentum = trial % 3 == 0 ? 0.9 : 0, .batch = 1 + trial % 4, .bias = trial % 5 != 0}};
        EXPECT_NE(trained(job, 1500).stopped, Stop::diverged) << "trial " << trial;
    }
}

TEST(Adaline, PastTheBoundItStopsOnFiniteNumbersAndSaysWhy) {
    for (const double rate : {0.7, 1.0, 1e6}) {
        const Job job{gate_data({1, -1, -1, -1}), LinearSettings{.rate = rate, .order = Order::fixed}};
        EXPECT_DOUBLE_EQ(stable_rate(job), 2.0 / 3);
        const State end = trained(job);
        ASSERT_EQ(end.stopped, Stop::diverged) << rate;
        EXPECT_TRUE(std::isfinite(evaluate(end.linear().layer, *job.data, job.linear()).error));
        EXPECT_THAT(linear_ending(job, end).words, testing::AllOf(HasSubstr("0.667"), HasSubstr("0.1 is safe")));
    }
}

TEST(Adaline, WithoutAStopRuleItTakesExactlyTheStepsAskedFor) {
    const State end = trained({random_data(6, 20, 3), LinearSettings{.stop_when_done = false, .steps = 100'001}});
    EXPECT_EQ(end.step, 100'001);
    EXPECT_EQ(end.stopped, Stop::limit);
    EXPECT_LE(end.curve.points.size(), 512U);
    EXPECT_GE(end.curve.points.size(), 256U);
}

TEST(Adaline, ItsMistakesAreThoseOfTheStrongestOutput) {
    // One full batch sees every pattern with the starting weights.
    const Job job{random_data(200, 6, 19), LinearSettings{.batch = 200, .start_spread = 1}};
    const CurvePoint first = trained(job, 1).curve.points.at(0);
    EXPECT_NEAR(first.mistakes, 1 - evaluate(starting_state(job).linear().layer, *job.data, job.linear()).accuracy(),
                1e-12);
    EXPECT_LT(first.mistakes, 1);
    EXPECT_EQ(first.epoch, 1);
}

TEST(Perceptron, GivesUpOnXorWithAProof) {
    const Job job{xor_gate(), LinearSettings{.method = Method::perceptron}};
    const State end = trained(job);
    EXPECT_EQ(end.stopped, Stop::levelled);
    EXPECT_THAT(linear_ending(job, end).words, HasSubstr("not linearly separable"));
}

TEST(Perceptron, PersistsThroughAThinMargin) {
    const auto data = std::make_shared<Dataset>(
        Dataset{.rows = 4, .features = 1, .values = {0, 10, 10.1F, 20}, .outputs = 1, .targets = {-1, -1, 1, 1}});
    const State end =
        trained({data, LinearSettings{.method = Method::perceptron, .order = Order::fixed, .start_spread = 0}});
    EXPECT_EQ(end.stopped, Stop::converged);
    EXPECT_GT(end.linear().epoch, 1000);
}

TEST(Separability, FindsThe104ThresholdFunctionsOfThreeInputs) {
    int separable = 0;
    for (int truth_table = 0; truth_table < 256; ++truth_table) {
        auto data = std::make_shared<Dataset>(Dataset{.rows = 8, .features = 3, .outputs = 1});
        for (int row = 0; row < 8; ++row) {
            for (int bit = 0; bit < 3; ++bit)
                data->values.push_back(static_cast<float>(row >> bit & 1));
            data->targets.push_back((truth_table >> row & 1) != 0 ? 1 : -1);
        }
        const auto answer = separability({data, LinearSettings{}}, Layer::zeros(3, 1)).answer;
        ASSERT_NE(answer, Separability::Answer::unknown) << truth_table;
        separable += answer == Separability::Answer::separable ? 1 : 0;
    }
    EXPECT_EQ(separable, 104);
}

TEST(LinearStep, TheExplanationIsWhatHappensNext) {
    for (const LinearSettings& settings : {LinearSettings{}, LinearSettings{.method = Method::perceptron, .margin = 5},
                                           LinearSettings{.momentum = 0.5, .batch = 3, .bias = false}}) {
        const Job job{random_data(7, 5, 3), settings};
        const State before = trained(job, 8);
        const Layer after = trained(job, 9).linear().layer;
        const LinearStep step = explain_linear_step(job, before.linear(), 1);
        for (int input = 0; input < 5; ++input)
            EXPECT_NEAR(after.row(1)[input] - before.linear().layer.row(1)[input], step.weight_changes[input], 1e-6);
        EXPECT_NEAR(after.bias[1] - before.linear().layer.bias[1], step.bias_change, 1e-6);
        EXPECT_NE(step.weight_changes[0], 0);
    }
}

TEST(SampleOrder, AShuffledEpochShowsEachPatternOnceInAnOrderOfItsOwn) {
    SampleOrder order(50, Order::shuffled, 1);
    std::vector<int> rows(100);
    order.fill(0, 0, rows);
    EXPECT_FALSE(std::equal(rows.begin(), rows.begin() + 50, rows.begin() + 50));
    std::sort(rows.begin() + 50, rows.end());
    for (int row = 0; row < 50; ++row)
        EXPECT_EQ(rows[50 + row], row);
}

TEST(CarryOver, NeuronsFollowTheirClasses) {
    const Job from{random_data(9, 4, 3), LinearSettings{}};
    const State state = trained(from, 20);
    const auto with_classes = [&](std::vector<std::string> names) {
        const auto data = random_data(9, 4, static_cast<int>(names.size()));
        data->classes = std::move(names);
        return carry_over(state, from, {data, LinearSettings{}}).linear().layer;
    };
    const std::vector<float>& bias = state.linear().layer.bias;
    EXPECT_EQ(with_classes({"0", "renamed", "2"}), state.linear().layer);
    EXPECT_EQ(with_classes({"0", "2"}).bias, std::vector({bias[0], bias[2]}));
    EXPECT_EQ(with_classes({"new", "2", "1", "0"}).bias[1], bias[2]);
}

TEST(Jobs, NonsenseIsRefusedInWords) {
    const auto data = random_data(4, 2, 2);
    const auto huge = random_data(4, 2, 2);
    huge->values[0] = 1e30F;
    for (const Job& job : {Job{data, LinearSettings{.rate = 0}}, Job{data, LinearSettings{.rate = std::nan("")}},
                           Job{data, LinearSettings{.momentum = 1}}, Job{data, LinearSettings{.batch = 0}},
                           Job{data, LinearSettings{.start = Layer::zeros(3, 2)}}, Job{huge, LinearSettings{}},
                           Job{random_data(4, 2), LinearSettings{}}, Job{random_data(0, 2, 2), LinearSettings{}},
                           Job{gate_data({1, 2, 3, 4}), LinearSettings{.method = Method::perceptron}},
                           Job{data, GasSettings{.neurons = 0}}, Job{data, GasSettings{.reach = {0, 1}}},
                           Job{data, GasSettings{.pull = {2, 1}}}})
        EXPECT_THROW(starting_state(job), Error);
}

TEST(AutomaticDevice, SmallWorkStaysOnOneCore) {
    EXPECT_EQ(suited_device({}, Job{random_data(16, 77, 16), LinearSettings{}}).kind, DeviceKind::simd);
    EXPECT_EQ(suited_device({}, Job{random_data(5000, 2), GasSettings{}}).kind, DeviceKind::simd);
    const bool several = describe_cpu({.kind = DeviceKind::openmp}).workers > 1;
    EXPECT_EQ(suited_device({}, Job{random_data(5000, 2), GasSettings::standard(Method::batch, 100)}).kind,
              several ? DeviceKind::openmp : DeviceKind::simd);
}

} // namespace
} // namespace neurarium
