// Everything in a state that a learner or a view uses as a size, an index or a divisor.
#include "core/experiments/checks.h"
#include "core/learning/linear/plateau.h"
#include "core/learning/mlp/rules.h"

#include <algorithm>

namespace neurarium {
namespace {

constexpr std::size_t most_curve_points = 512;

void require_fit(bool holds, const char* part) {
    if (!holds)
        throw Error(std::string("A saved state does not fit its data and settings: see its ") + part + '.');
}

/// Whether so many epochs can be counted in patterns.
bool countable(std::int64_t epochs, const Job& job) {
    return epochs < std::numeric_limits<std::int64_t>::max() / 4 / job.data->rows;
}

bool same_shape(const Layer& one, const Layer& other) {
    return one.inputs == other.inputs && one.neurons == other.neurons;
}

void check_net(const Job& job, const LinearState& net, const LinearState& start) {
    const LinearTally& tally = net.tally;
    require_fit(same_shape(net.layer, start.layer) && same_shape(net.velocity, start.velocity), "layer and velocity");
    require_fit(net.position >= 0 && net.position < job.data->rows && countable(net.epoch, job), "epoch and position");
    require_fit(tally.quiet >= 0 && tally.quiet <= job.data->rows && tally.halvings >= 0 && tally.halvings <= 6 &&
                    tally.windows_without_gain >= 0 && tally.windows_without_gain < 1'000'000'000 &&
                    countable(tally.epochs_watched, job) &&
                    (tally.window_epochs == 0 || Plateau(job).epochs_left(tally) > 0),
                "tally");
}

void check_net(const Job& job, const MlpState& net, const MlpState& start) {
    require_fit(std::ranges::equal(net.layers, start.layers, same_shape) &&
                    std::ranges::equal(net.velocity, start.velocity, same_shape),
                "layers and velocity");
    require_fit(net.position >= 0 && countable(net.epoch, job) &&
                    (net.position == 0 || net.position < std::ssize(mlp_split(job).training)),
                "epoch and position");
    require_fit(net.test_curve.size() <= most_curve_points, "test_curve");
}

void check_net(const Job& job, const CnnState& net, const CnnState& start) {
    require_fit(net.velocity.has_value() == start.velocity.has_value(), "velocity");
    require_fit(net.position >= 0 && net.position < job.data->rows && countable(net.epoch, job), "epoch and position");
    require_fit(net.recent.pictures >= 0 && net.recent.pictures < 1'000'000, "recent");
}

void check_net(const Job& job, const GasState& net, const GasState& start) {
    const GasSettings& settings = job.gas();
    const bool growing = settings.method == Method::growing;
    require_fit(net.dimensions == start.dimensions && net.centre.size() == start.centre.size() && net.scale > 0,
                "dimensions, centre and scale");
    const int neurons = net.neurons();
    require_fit(net.places.size() % net.dimensions == 0 && neurons <= settings.neurons &&
                    neurons >= (growing ? 1 : settings.neurons) &&
                    std::ranges::all_of(net.places, [](float place) { return std::abs(place) <= 1e12; }),
                "places");
    require_fit(std::ssize(net.errors) == (growing ? neurons : 0) && net.utilities.size() == net.errors.size(),
                "errors and utilities");

    std::vector<int> degrees(neurons);
    for (Edge before{-1, -1}; const Edge& edge : net.edges) {
        require_fit(edge.a >= 0 && edge.a < edge.b && edge.b < neurons && edge.age >= 0 && edge.age <= 2'000'000'000 &&
                        std::pair(before.a, before.b) < std::pair(edge.a, edge.b),
                    "edges");
        ++degrees[edge.a];
        ++degrees[edge.b];
        before = edge;
    }
    // A growing gas keeps room at every neuron for as many edges as the busiest has.
    require_fit(!growing || std::int64_t{std::ranges::max(degrees)} * settings.neurons <= 1 << 24, "edges");
}

} // namespace

void check_state(const Track& track, const State& start) {
    const Curve& curve = track.state.curve;
    require_fit(curve.points.size() < most_curve_points && curve.gathered < curve.span &&
                    countable(curve.span, track.job),
                "curve");
    std::visit([&]<class Net>(const Net& net) { check_net(track.job, net, std::get<Net>(start.net)); },
               track.state.net);
}

} // namespace neurarium
