#include "core/measure/laws.h"
#include "core/measure/projection.h"

#include <gtest/gtest.h>

#include <cmath>

namespace neurarium {
namespace {

/// Timed at each x by a known formula.
SpeedSeries known_series(const std::vector<double>& xs, const std::function<double(double)>& seconds_at) {
    SpeedSeries series;
    for (const double x : xs) {
        const double seconds = seconds_at(x);
        series.points.push_back({.repeats = 1,
                                 .seconds = seconds,
                                 .min = seconds,
                                 .max = seconds,
                                 .work = {Workload::adaline, 1000, 77, 16},
                                 .x = x});
    }
    return series;
}

Measurement with_timeline(DeviceKind kind, const std::vector<TraceTotals>& rows) {
    Trace trace{1};
    for (const TraceTotals& totals : rows)
        trace.rows.push_back({.totals = totals});
    return {.device = {.spec = {kind}},
            .repeats = 1,
            .seconds = 1,
            .phases = mean_of(trace).phases,
            .counts = {.launches = 2, .teams = 8},
            .trace = std::make_shared<Trace>(trace)};
}

TEST(Laws, GiveTheTextbookValues) {
    EXPECT_NEAR(amdahl(0.1, 8), 4.705882, 1e-6);
    EXPECT_NEAR(gustafson(0.1, 8), 7.3, 1e-12);
    EXPECT_NEAR(karp_flatt(2.5, 4), 0.2, 1e-12);
    EXPECT_GT(karp_flatt(0.5, 2), 1);
}

TEST(Laws, StrongScalingFindsTheSerialFractionAndIgnoresWorkersPastTheCores) {
    for (const double fraction : {0.0, 0.02, 0.3, 0.9}) {
        const SpeedSeries series =
            known_series({1, 2, 3, 4, 8, 16}, [&](double p) { return p > 8 ? 50 : fraction + (1 - fraction) / p; });
        const ScalingCurve curve = scaling_curve(SpeedQuestion::strong, series, 8);
        EXPECT_NEAR(curve.serial_fraction.value_or(-1), fraction, 1e-12);
        EXPECT_EQ(curve.fitted_to, 8);
        EXPECT_NEAR(curve.points.at(3).karp_flatt.value_or(-1), fraction, 1e-12);
        EXPECT_NEAR(curve.points.at(3).efficiency, 1 / (4 * fraction + 1 - fraction), 1e-12);
        EXPECT_NEAR(curve.points.at(5).speedup, 0.02, 1e-12);
    }
}

TEST(Laws, WeakScalingFindsGustafsonsFraction) {
    const SpeedSeries series = known_series({1, 2, 4, 8}, [](double p) { return p / (0.25 + 0.75 * p); });
    const ScalingCurve curve = scaling_curve(SpeedQuestion::weak, series, 8);
    EXPECT_NEAR(curve.serial_fraction.value_or(-1), 0.25, 1e-12);
    EXPECT_NEAR(curve.points.back().speedup, 6.25, 1e-12);
}

TEST(Laws, AFitSurvivesNoiseAndNeedsTwoPoints) {
    double sign = 1;
    const SpeedSeries noisy = known_series({1, 2, 3, 4, 6, 8, 12, 16}, [&](double p) {
        return (0.1 + 0.9 / p) * (p == 1 ? 1 : 1 + 0.03 * (sign = -sign));
    });
    EXPECT_NEAR(scaling_curve(SpeedQuestion::strong, noisy, 16).serial_fraction.value_or(-1), 0.1, 0.005);
    EXPECT_FALSE(scaling_curve(SpeedQuestion::strong, noisy, 1).serial_fraction);
}

TEST(Crossovers, AreFoundWhereTheLinesCrossButNotWithinTheSpread) {
    const std::vector<double> sizes{1, 10, 1000, 10'000};
    const Benchmark sweep{.question = SpeedQuestion::size,
                          .series = {known_series(sizes, [](double n) { return n; }),
                                     known_series(sizes, [](double n) { return 10 * std::sqrt(n); })}};
    const std::vector<Crossover> found = crossovers(sweep);
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0].winner, 1U);
    EXPECT_NEAR(found[0].x, 100, 1e-9);
    EXPECT_NEAR(found[0].seconds, 100, 1e-9);

    const Benchmark close{
        .series = {sweep.series[0], known_series(sizes, [](double n) { return n * (n > 50 ? 1.02 : 0.98); })}};
    EXPECT_TRUE(crossovers(close).empty());
}

TEST(Projection, FollowsItsModelAndOwnsUpToItsError) {
    // 0.1 s between kernels and 1.6 s in them, for 16 neurons; 1,000 barriers of 0.1 ms.
    SpeedSeries series = known_series({1, 2, 4}, [](double p) { return p == 1 ? 1.7 : 1.25; });
    series.points[0].trace = with_timeline(DeviceKind::openmp, {{.phases = {1.7}, .outside = 0.1}}).trace;
    series.points[1].trace = with_timeline(DeviceKind::openmp, {{.phases = {1}, .meetings = 1000}}).trace;
    series.points[1].meeting.barrier = 1e-4;
    const SpeedProjection projection = project_speed(series, 2).value_or(SpeedProjection());
    ASSERT_EQ(projection.checks.size(), 1U);
    EXPECT_NEAR(projection.checks[0].modelled, 0.1 + 0.8 + 0.1, 1e-12);
    EXPECT_NEAR(projection.checks[0].error, -0.2, 1e-12);
    EXPECT_FALSE(too_hopeful(projection));
    EXPECT_TRUE(too_hopeful({.checks = {{.error = -0.5}}}));
    EXPECT_EQ(projection.curves.at(0).points.back().workers, 1024);
    EXPECT_NEAR(projection.curves.at(0).points.back().seconds, 0.1 + 0.1 + 1, 1e-12);
    EXPECT_NEAR(projection.curves.at(2).points.back().seconds, 0.1 + 0.1 + 5, 1e-12);
    EXPECT_EQ(projection.curves.at(2).best.workers, 2);
    EXPECT_FALSE(project_speed(series, 1));
}

TEST(Bottleneck, NamesWhatTheFiguresShow) {
    const auto says = [](DeviceKind kind, const std::vector<TraceTotals>& rows, const std::string& words) {
        const std::string sentence = bottleneck(with_timeline(kind, rows), 2);
        EXPECT_NE(sentence.find(words), std::string::npos) << sentence;
    };
    const TraceTotals waits{.phases = {0.3, 0.7}, .meetings = 1000};
    const TraceTotals exchanges{.phases = {0.2, 0.1, 0.7}, .meetings = 10};
    says(DeviceKind::serial, {{.phases = {1}}}, "Computing takes 100 %");
    says(DeviceKind::openmp, {waits, waits}, "1,000 barriers take 70 % of the time, with 300 µs");
    says(DeviceKind::openmp, {waits, waits, waits}, "3 threads take turns on 2 cores");
    says(DeviceKind::openmp, {{.phases = {1}}, {.phases = {0.1, 0.9}}}, "shared unevenly");
    says(DeviceKind::openmp, {{.phases = {1}, .outside = 0.6}, {.phases = {0.4, 0.6}, .outside = 0.6, .idle = 0.6}},
         "takes 60 % of the time, and no worker can help");
    says(DeviceKind::openmp, {{.phases = {1}}, {.phases = {0.4, 0.6}, .outside = 0.6, .idle = 0.6}},
         "Waking the threads");
    says(DeviceKind::mpi, {exchanges, exchanges}, "Messages are the bottleneck");
    says(DeviceKind::cuda, {{.phases = {0.1, 0, 0, 0.9}, .outside = 0.9}},
         "Moving data to and from the device takes 90 %");
}

TEST(Bottleneck, BlamesNeitherCheapBarriersNorTheArithmeticOfAnIdleWarp) {
    const TraceTotals waits{.phases = {0.3, 0.7}, .meetings = 5};
    Measurement late = with_timeline(DeviceKind::openmp, {waits, waits});
    late.meeting.barrier = 1e-6;
    EXPECT_TRUE(bottleneck(late, 2).starts_with("Waiting for the slowest thread takes 70 %"));
    Measurement narrow = with_timeline(DeviceKind::cuda, {{.phases = {1}}});
    narrow.counts = {.teams = 100, .workers = 4};
    EXPECT_NE(bottleneck(narrow, 2).find("a work-group of 4 threads"), std::string::npos);
}

TEST(Speedup, ASlowdownIsCalledOne) {
    EXPECT_EQ(speedup_text(0.25), "4.00× slower");
    EXPECT_EQ(speedup_text(12.34), "12.3× faster");
}

} // namespace
} // namespace neurarium
