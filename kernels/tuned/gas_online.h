// Ideas that this adds to plain/gas_online.h and gas_kmeans.h:
//   - Lanes across neurons.
//   - Selection: only the ranks whose pull matters are found, and not by comparing every pair (team_rank).
//   - Crews: a GPU's spare threads share out each neuron's dimensions.
//   - A log of winners, from which the host keeps the edges as lists rather than a table.
//
// Online neural gas. For a point x, every neuron moves by its rank k in distance from x:
//
//     w += ε · exp(−k / λ) · (x − w)
//
// With only rank 0 pulled, the same kernel is online k-means.
//
// Workers share out the neurons, and meet once a step to see all distances (Net Divide). Each lane is a neuron: a row
// of `neurons` is a block of LANES neurons, with one vector for each dimension. Padding lies very far away. On a GPU, a
// crew of threads shares out each neuron's dimensions.

/// Over every `step`th dimension from `first` on.
HELPER Floats squared_distances(GasPlan plan, GLOBAL const float* neurons, int block, GLOBAL const float* x, int first,
                                int step) {
    Floats sum = splat(0);
    for (int d = first; d < plan.dimensions; d += step) {
        const Floats gap = splat(x[d]) - load(neurons + cell(block, d, plan.blocks, plan.dimensions));
        sum = mul_add(gap, gap, sum);
    }
    return sum;
}

/// Every neuron's squared distance to x. Two rows take turns, so that a quick worker can begin the next point without
/// a second barrier.
HELPER GLOBAL const float* share_distances(TEAM GasPlan plan, Crew crew, GLOBAL const float* neurons,
                                           GLOBAL const float* x, GLOBAL float* rows, int turn) {
    GLOBAL float* distances = rows + (size_t)(2 * OUR_TEAM + turn % 2) * room_for_parts(WITH_TEAM plan.blocks * LANES);
    FOR_CREW (block, crew)
        store(squared_distances(plan, neurons, block, x, crew.part, crew.size),
              distances + (crew.part * plan.blocks + block) * LANES);
    crew_add(WITH_TEAM crew, distances);
    team_share(distances, plan.blocks, LANES);
    return distances;
}

/// exp(−ranks / λ), or 0 from `span` ranks on.
HELPER Floats fade(Floats ranks, float reach, float span) {
    const Floats faded = exp_lanes(larger(smaller(ranks, splat(span)) * splat(-1 / reach), splat(-80)));
    return choose(below(ranks, splat(span)), faded, splat(0));
}

/// Moves each neuron of a block its share of the way to x.
HELPER void pull_block(GasPlan plan, Crew crew, GLOBAL float* neurons, int block, GLOBAL const float* x, Floats share) {
    FOR_PART (d, plan.dimensions, crew) {
        GLOBAL float* w = neurons + cell(block, d, plan.blocks, plan.dimensions);
        store(mul_add(share, splat(x[d]) - load(w), load(w)), w);
    }
}

/// `schedule` has for each step λ, ε and the number of ranks whose pull is worth working out.
/// `log` gets the nearest neuron, the second nearest, and the nearest's squared distance.
KERNEL void gas_online(TEAM GasPlan plan, GLOBAL const float* points, GLOBAL const int* order,
                       GLOBAL const float* schedule, GLOBAL float* neurons, GLOBAL float* rows, GLOBAL float* scratch,
                       GLOBAL float* log) {
    const Crew crew = crew_for(WITH_TEAM plan.blocks);
    for (int step = 0; step < plan.count; ++step) {
        GLOBAL const float* x = points + (size_t)order[step] * plan.dimensions;
        fetch_ahead(points + (size_t)order[step + 2 < plan.count ? step + 2 : step] * plan.dimensions);
        const float reach = schedule[3 * step];
        const float pull = schedule[3 * step + 1];
        const float span = schedule[3 * step + 2];

        GLOBAL const float* distances = share_distances(WITH_TEAM plan, crew, neurons, x, rows, step);
        GLOBAL const float* ranks =
            team_rank(WITH_TEAM distances, plan.neurons, plan.blocks, span < 2 ? 2 : (int)span, scratch);

        FOR_CREW (block, crew) {
            const Floats rank = load(ranks + block * LANES);
            if (!any_lane(below(rank, splat(span))))
                continue;
            pull_block(plan, crew, neurons, block, x, splat(pull) * fade(rank, reach, span));
        }

        FOR_COMMON (block, plan.blocks) {
            const Floats rank = load(ranks + block * LANES);
            if (any_lane(equal(rank, splat(0)))) {
                const int winner = block * LANES + first_lane(equal(rank, splat(0)));
                log[3 * step] = (float)winner;
                log[3 * step + 2] = distances[winner];
            }
            if (any_lane(equal(rank, splat(1))))
                log[3 * step + 1] = (float)(block * LANES + first_lane(equal(rank, splat(1))));
        }
    }
    team_share(neurons, plan.blocks, plan.dimensions * LANES);
}
