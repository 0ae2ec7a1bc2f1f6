#include "core/learning/gas/algorithm.h"

#include "core/data/clouds.h"
#include "core/data/random.h"
#include "core/learning/gas/learner.h"
#include "core/learning/gas/rules.h"
#include "core/support/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace neurarium {
namespace {

void check_gas(const GasSettings& settings, int dimensions) {
    const int most = std::min(most_neurons, (1 << 27) / dimensions);
    if (settings.neurons > most)
        throw Error(fmt::format("A gas on this data can have from 1 to {} neurons.", grouped(most)));
    if (settings.motion.kind != Movement::still && dimensions < 2)
        throw Error("Points need at least two columns to move.");
}

} // namespace

GasState starting_net(const Job& job, const GasSettings& settings) {
    check_gas(settings, job.data->features);
    const std::vector<ColumnRange> box = bounding_box(*job.data);

    GasState state{.dimensions = job.data->features};
    double widest = 0;
    for (const ColumnRange& range : box) {
        widest = std::max(widest, range.length() / 2);
        state.centre.push_back(range.middle());
    }
    if (widest > 0)
        state.scale = std::ldexp(1.0, std::ilogb(widest) + 1); // a power of two rounds nothing

    const bool growing = settings.method == Method::growing;
    const int neurons = growing ? std::min(settings.neurons, 2) : settings.neurons;
    for (int neuron = 0; neuron < neurons; ++neuron) {
        Random random(job.seed, Purpose::neurons, neuron);
        for (const ColumnRange& range : box) {
            const double half = range.length() / 2;
            const double place = random.uniform(-half, settings.in_corner ? -0.88 * half : half);
            state.places.push_back(static_cast<float>(place / state.scale));
        }
    }
    state.errors.resize(growing ? neurons : 0);
    state.utilities = state.errors;
    if (settings.method == Method::som)
        state.edges = map_edges(settings);
    return state;
}

GasState carried_net(const GasState& state, const Job& from, const Job& to) {
    const GasSettings& settings = to.gas();
    GasState next = starting_net(to, settings);
    if (next.dimensions != state.dimensions)
        return next;
    const bool same_method = from.gas().method == settings.method;
    const bool growing = settings.method == Method::growing;
    // A growing gas drops neurons without edges, so it takes over no other method's.
    const int kept = std::min(growing && same_method ? settings.neurons : next.neurons(), state.neurons());
    next.places.resize(static_cast<std::size_t>(std::max(kept, next.neurons())) * next.dimensions);
    const bool same_frame = next.centre == state.centre && next.scale == state.scale;
    std::copy_n(state.places.begin(), static_cast<std::size_t>(kept) * next.dimensions, next.places.begin());
    for (int neuron = 0; neuron < kept && !same_frame; ++neuron)
        for (int d = 0; d < next.dimensions; ++d)
            next.set_position(neuron, d, state.position(neuron, d));
    if (settings.motion.kind == Movement::following)
        next.hand = state.hand;
    if (!same_method)
        return next;

    if (settings.method != Method::som)
        std::ranges::copy_if(state.edges, std::back_inserter(next.edges), [&](Edge edge) { return edge.b < kept; });
    const double squared_zoom = std::min(std::pow(state.scale / next.scale, 2), 1e12);
    next.error_sum = state.error_sum * squared_zoom;
    if (growing) {
        next.errors.resize(next.neurons());
        next.utilities.resize(next.neurons());
        for (int neuron = 0; neuron < kept; ++neuron) {
            next.errors[neuron] = static_cast<float>(state.errors[neuron] * squared_zoom);
            next.utilities[neuron] = static_cast<float>(state.utilities[neuron] * squared_zoom);
        }
    }
    return next;
}

std::unique_ptr<Learner> new_learner(const Job& job, const GasSettings& settings, Device& device) {
    if (settings.method == Method::batch)
        return make_batch_gas(job, device);
    return settings.method == Method::growing ? make_growing_gas(job, device) : make_online_gas(job, device);
}

std::int64_t last_step(const Job& /*job*/, const GasSettings& settings) {
    return settings.last_step();
}

double useful_threads(const Job& job, const GasSettings& settings) {
    const double neurons = settings.neurons;
    if (settings.method == Method::batch)
        return neurons * job.data->rows / 50'000;
    return neurons * (job.data->features - 8) / 30'000; // every thread reads every distance, which costs 8 dimensions
}

} // namespace neurarium
