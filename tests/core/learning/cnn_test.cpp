#include "core/data/centring.h"
#include "core/data/digits.h"
#include "core/data/random.h"
#include "core/devices/cpu_device.h"
#include "core/learning/cnn/net.h"
#include "core/learning/cnn/reading.h"
#include "core/support/machine.h"
#include "tests/support/samples.h"

#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

namespace neurarium {
namespace {

std::shared_ptr<Dataset> some_digits(int count, std::uint64_t seed = 1) {
    return std::make_shared<Dataset>(make_pen_digits(count, seed));
}

CnnResult result_on(const Cnn& net, const Dataset& digits) {
    return judge_cnn(cnn_scores(net, digits), digits.labels, Cnn::outputs);
}

TEST(TheCnn, AWatchedRunLeavesTheWindowACore) {
    const Job job{std::make_shared<Dataset>(make_pen_digits(20, 1)), CnnSettings{}};
    EXPECT_LT(watched_device({}, job).number.value_or(1), std::max(usable_threads(), 2));
    EXPECT_EQ(watched_device({.kind = DeviceKind::openmp}, job), DeviceSpec{.kind = DeviceKind::openmp});
}

TEST(TheCnn, HasGradientsThatAgreeWithFiniteDifferences) {
    const auto data = some_digits(4);
    const Cnn net = trained({data, CnnSettings{.edges_only = false}}, 3).cnn().net;
    const Cnn stepped = trained({data, CnnSettings{.rate = 1, .edges_only = false, .start = net}}, 1).cnn().net;
    Random random(1, Purpose::workload);
    int sloping = 0;
    for (int trial = 0; trial < 90; ++trial) {
        const auto table = trial % 3 == 0 ? &Cnn::filters : &Cnn::weights;
        const int at = random.below(static_cast<int>((net.*table).size()));
        const auto loss_after = [&](double nudge) {
            Cnn nudged = net;
            (nudged.*table)[at] += nudge;
            return result_on(nudged, *data).loss;
        };
        const double gradient = (net.*table)[at] - (stepped.*table)[at];
        EXPECT_NEAR(gradient, (loss_after(1e-7) - loss_after(-1e-7)) / 2e-7, 1e-7) << trial;
        sloping += std::abs(gradient) > 1e-4 ? 1 : 0;
    }
    EXPECT_GT(sloping, 25);
}

TEST(TheCnn, LearnsDigitsThatItNeverSaw) {
    const State end = trained({some_digits(600), CnnSettings{.steps = 250}});
    EXPECT_EQ(end.stopped, Stop::limit);
    EXPECT_GT(result_on(end.cnn().net, *some_digits(300, 2)).accuracy, 0.88);
    for (int filter = 0; filter < Cnn::filter_count; ++filter) {
        const std::span<const double> taps = end.cnn().net.filter(filter);
        EXPECT_NEAR(std::accumulate(taps.begin(), taps.end(), 0.0), 0, 1e-12);
    }
}

TEST(TheCnn, GoesOnFromAnyStateAsIfNeverStopped) {
    const Job job{some_digits(37), CnnSettings{.momentum = 0.9, .steps = 25}};
    const auto device = open_cpu({.kind = DeviceKind::simd});
    State state = starting_state(job);
    while (state.stopped == Stop::not_yet) {
        const auto learner = make_learner(job, state, *device);
        learner->advance(7, {});
        state = learner->state();
    }
    EXPECT_TRUE(state == trained(job));
    EXPECT_EQ(state.cnn().epoch, 8);
}

TEST(TheCnn, StopsWhenItConvergesOrRunsAway) {
    EXPECT_EQ(trained({some_digits(20), CnnSettings{.tolerance = 0.1}}).stopped, Stop::converged);
    const State wild = trained({some_digits(20), CnnSettings{.rate = 1e5, .edges_only = false}});
    EXPECT_EQ(wild.stopped, Stop::diverged);
    EXPECT_TRUE(std::ranges::all_of(wild.cnn().net.weights, [](double weight) { return std::isfinite(weight); }));
}

TEST(TheCnn, RefusesWhatItCannotLearn) {
    EXPECT_THROW(starting_state({random_data(4, 9, 2), CnnSettings{}}), Error);
    const auto many = random_data(11, 9, 11);
    many->grid = GridSize{3, 3};
    EXPECT_THROW(starting_state({many, CnnSettings{}}), Error);
    EXPECT_THROW(starting_state({some_digits(4), CnnSettings{.batch = 257}}), Error);
}

TEST(TheCnn, SaysThatItNeedsDoubles) {
    struct FloatsOnly : Device {
        FloatsOnly() { traits_.double_lanes = 0; }
        BufferId allocate(std::size_t /*bytes*/) override { return {}; }
        void release(BufferId /*buffer*/) noexcept override {}
        void upload(BufferId /*to*/, std::size_t /*offset*/, std::span<const std::byte> /*from*/) override {}
        void download(BufferId /*from*/, std::size_t /*offset*/, std::span<std::byte> /*to*/) override {}
        void launch(const Launch& /*launch*/) override {}
        void finish() override {}
    } device;
    EXPECT_THAT([&] { CnnOnDevice({}, device, Divide::loop); },
                testing::ThrowsMessage<DeviceError>(testing::HasSubstr("The CNN needs double precision")));
}

TEST(TheCnn, HasEvidenceThatAddsUpToTheLead) {
    const Cnn net = course_cnn(1);
    const CnnPass pass = look_inside(net, course_image(1, 0));
    const std::vector<double> evidence = cnn_evidence(net, pass, 3, 8);
    EXPECT_NEAR(std::accumulate(evidence.begin(), evidence.end(), 0.0), pass.scores[3] - pass.scores[8], 1e-7);
}

/// An L, with its corner at (left, top + 4 · size).
Coverage letter_l(GridSize grid, int left, int top, int size) {
    Coverage picture{grid, std::vector<float>(grid.pixels())};
    for (int y = 0; y < 5 * size; ++y)
        std::fill_n(&picture.amounts[(top + y) * grid.width + left], y < 4 * size ? size : 3 * size, 1.F);
    return picture;
}

TEST(Centring, ForgetsPlaceSizeAndFarSpecks) {
    const std::vector<float> expected = centre_and_size(letter_l({60, 60}, 20, 5, 8)).picture.amounts;
    Coverage specked = letter_l({700, 300}, 500, 100, 20);
    specked.amounts[701] = 1;
    for (const Coverage& picture : {letter_l({40, 90}, 0, 65, 5), specked, crop_to_square(specked, 64)})
        EXPECT_THAT(centre_and_size(picture).picture.amounts, testing::Pointwise(testing::FloatNear(0.1F), expected));
}

TEST(Centring, TakesBlankFullAndOnePixelPictures) {
    EXPECT_THAT(centre_and_size({{3, 3}, std::vector<float>(9)}).picture.amounts, testing::Each(0));
    EXPECT_THAT(crop_to_square({{3, 3}, std::vector<float>(9)}, 8).amounts, testing::Each(0));
    for (const GridSize grid : {GridSize{1, 1}, GridSize{1, 500}, GridSize{500, 1}}) {
        const Coverage seen = centre_and_size({grid, std::vector<float>(grid.pixels(), 1)}).picture;
        EXPECT_GT(seen.amounts[50 * 100 + 50], 0.5);
        EXPECT_THAT(seen.amounts, testing::Each(testing::AllOf(testing::Ge(0), testing::Le(1))));
    }
}

} // namespace
} // namespace neurarium
