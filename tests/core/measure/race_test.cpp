#include "core/catalogue/catalogue.h"
#include "core/devices/cpu_device.h"
#include "core/measure/benchmark.h"
#include "core/measure/course.h"
#include "core/measure/self_test.h"

#include <gtest/gtest.h>

#include <cmath>

namespace neurarium {
namespace {

std::vector<Measurement> race(const Work& work, const std::vector<DeviceSpec>& devices, int repeats,
                              Catalogue& catalogue) {
    const Benchmark benchmark = lay_out({.work = work, .devices = devices});
    return run_benchmarks({benchmark}, {repeats, {}}, catalogue).benchmarks.at(0).series.at(0).points;
}

TEST(Race, ChecksAndTimesEachDeviceAndAccountsForItsTime) {
    Catalogue catalogue;
    for (const Workload workload : all_workloads) {
        const auto results =
            race({workload, workload == Workload::cnn ? 7 : 100, 9, 20}, {{}, {DeviceKind::openmp, 2}}, 2, catalogue);
        for (const Measurement& result : results) {
            EXPECT_TRUE(result.verified);
            EXPECT_EQ(result.repeats, 2);
            EXPECT_TRUE(0 < result.min && result.min <= result.seconds && result.seconds <= result.max);
            const Phases& phases = result.phases;
            EXPECT_NEAR((phases.compute + phases.wait + phases.exchange + phases.transfer) / result.seconds, 1, 1e-9);
        }
        EXPECT_EQ(results.at(0).phases.wait, 0);
        EXPECT_GT(results.at(1).phases.wait, 0);
    }
}

TEST(Race, AMissingDeviceDropsOutWithItsReason) {
    Catalogue catalogue;
    const auto results =
        race(classroom_work(Workload::think), {{DeviceKind::cuda, 200}, {DeviceKind::simd}}, 1, catalogue);
    EXPECT_TRUE(results.at(0).trouble && !results[0].timed() && !results[0].verified);
    EXPECT_TRUE(results.at(1).timed());
}

TEST(Race, RefusesWorkThatCannotBe) {
    Catalogue catalogue;
    for (const Work& work : {Work{Workload::think, 0, 77, 16}, Work{Workload::think, std::int64_t{1} << 40, 77, 16},
                             Work{Workload::adaline, 10, 77, 16, Divide::loop}})
        EXPECT_THROW(race(work, {{DeviceKind::simd}}, 1, catalogue), Error);
}

TEST(Course, AWrongAnswerDoesNotAgree) {
    const auto device = open_cpu({.kind = DeviceKind::serial});
    for (const Workload workload : all_workloads) {
        const auto course = make_course({workload, 100, 9, 20});
        const Answer right = course->enter(*device)->answer({});
        EXPECT_TRUE(course->agrees(right, right));
        Answer wrong = right;
        wrong.back() += 1;
        EXPECT_FALSE(course->agrees(wrong, right)) << workload_id(workload);
        wrong = right;
        wrong.front() = std::nan("");
        EXPECT_FALSE(course->agrees(wrong, right)) << workload_id(workload);
    }
}

TEST(Course, ABatchIsAsLargeAsAskedEvenWithFewNeurons) {
    const auto ends_in_one_step = [](int batch) {
        const auto device = open_cpu({.kind = DeviceKind::serial});
        const Work work{.workload = Workload::adaline, .size = 8, .inputs = 5, .neurons = 2, .batch = batch};
        const Answer weights = make_course(work)->enter(*device)->answer({}); // after one step, and at the end
        return std::equal(weights.begin(), weights.begin() + std::ssize(weights) / 2,
                          weights.begin() + std::ssize(weights) / 2);
    };
    EXPECT_TRUE(ends_in_one_step(8));
    EXPECT_FALSE(ends_in_one_step(4));
}

TEST(Race, EveryAvailableDeviceIsTimedAndAPointThatTwoBenchmarksShareOnlyOnce) {
    Catalogue catalogue;
    const std::vector<DeviceInfo> devices = catalogue.devices();
    BenchmarkPlan plan{.work = classroom_work(Workload::think), .most_workers = 2};
    for (const DeviceInfo& device : devices)
        plan.devices.push_back(device.spec);
    plan.devices.push_back({DeviceKind::openmp, 2});
    const Benchmark everything = lay_out(plan);
    plan.question = SpeedQuestion::strong;
    std::vector<double> reports;
    const SpeedResults results = run_benchmarks({everything, lay_out(plan)}, {1, {}}, catalogue, {},
                                                [&](const SpeedResults& so_far) { reports.push_back(so_far.done); });
    const std::vector<Measurement>& racers = results.benchmarks.at(0).series.at(0).points;
    for (std::size_t i = 0; i < devices.size(); ++i)
        EXPECT_EQ(racers.at(i).timed(), devices[i].available()) << devices[i].id();
    const Measurement& two_threads = results.benchmarks.at(1).series.at(0).points.at(1);
    EXPECT_TRUE(two_threads.timed() && two_threads.x == 2);
    EXPECT_EQ(two_threads.seconds, racers.back().seconds);
    EXPECT_TRUE(std::is_sorted(reports.begin(), reports.end()));
    EXPECT_EQ(results.done, 1);
}

TEST(SelfTest, PassesOnEveryAvailableDeviceAndGivesTheReasonForTheRest) {
    Catalogue catalogue;
    for (const DeviceInfo& device : catalogue.devices())
        EXPECT_EQ(self_test(device.spec, catalogue).trouble.value_or(Trouble()).message,
                  device.missing.value_or(Trouble()).message)
            << device.id();
}

} // namespace
} // namespace neurarium
