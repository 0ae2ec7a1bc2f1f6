// Batch neural gas. Every neuron is ranked for every point, and then all move at once:
//
//     w = Σ h·x / Σ h        h = exp(−k / λ)
//
// Teams share out the points (Loop Divide), and a team's workers the neurons (Net Divide).
//
// For a neuron that never ranks well, every h would underflow and leave 0/0. The quotient allows any common factor, so
// each neuron counts k from its own best rank so far, and its largest h is always 1.

HELPER GLOBAL float* pull_sum(GasPlan plan, GLOBAL float* sums, int block, int i) {
    return sums + cell(block, i, plan.blocks, plan.dimensions + extra_sums);
}

HELPER void clear_pulls(GasPlan plan, GLOBAL float* sums, int block) {
    for (int i = 0; i < plan.dimensions + extra_sums; ++i)
        store(splat(i == plan.dimensions + best_rank ? FAR : 0), pull_sum(plan, sums, block, i));
}

/// Returns each neuron's best rank, now that it has also had `rank`, with its sums rescaled to count from there.
HELPER Floats count_from_best(GasPlan plan, GLOBAL float* sums, int block, Floats rank) {
    const Floats before = load(pull_sum(plan, sums, block, plan.dimensions + best_rank));
    if (!any_lane(below(rank, before)))
        return before;
    const Floats best = smaller(rank, before);
    const Floats factor = fade(before - best, plan.reach, plan.span);
    for (int i = 0; i <= plan.dimensions + sum_of_pulls; ++i)
        store(factor * load(pull_sum(plan, sums, block, i)), pull_sum(plan, sums, block, i));
    store(best, pull_sum(plan, sums, block, plan.dimensions + best_rank));
    return best;
}

HELPER void add_to_sum(GLOBAL float* sum, Floats factor, Floats value) {
    store(mul_add(factor, value, load(sum)), sum);
}

/// Each team sums over its points, in a table of its own.
KERNEL void gather_pulls(TEAM GasPlan plan, GLOBAL const float* points, GLOBAL const float* neurons, GLOBAL float* rows,
                         GLOBAL float* scratch, GLOBAL float* tables) {
    const size_t table = (size_t)plan.blocks * (plan.dimensions + extra_sums) * LANES;
    GLOBAL float* sums = tables + OUR_TEAM * table;
    FOR_MY (block, plan.blocks)
        clear_pulls(plan, sums, block);

    const Crew crew = crew_for(WITH_TEAM plan.blocks);
    int turn = 0;
    FOR_OUR (point, plan.count) {
        GLOBAL const float* x = points + (size_t)(plan.first + point) * plan.dimensions;
        GLOBAL const float* distances = share_distances(WITH_TEAM plan, crew, neurons, x, rows, turn++);
        GLOBAL const float* ranks = team_rank(WITH_TEAM distances, plan.neurons, plan.blocks, plan.wanted, scratch);
        FOR_MY (block, plan.blocks) {
            const Mask ranked = below(load(ranks + block * LANES), splat((float)plan.wanted));
            if (!any_lane(ranked))
                continue;
            const Floats rank = choose(ranked, load(ranks + block * LANES), splat(FAR));
            const Floats best = count_from_best(plan, sums, block, rank);
            const Floats h = choose(ranked, fade(rank - best, plan.reach, plan.span), splat(0));
            for (int d = 0; d < plan.dimensions; ++d)
                add_to_sum(pull_sum(plan, sums, block, d), h, splat(x[d]));
            add_to_sum(pull_sum(plan, sums, block, plan.dimensions + sum_of_pulls), h, splat(1));
            add_to_sum(pull_sum(plan, sums, block, plan.dimensions + sum_of_errors), splat(1),
                       choose(equal(rank, splat(0)), load(distances + block * LANES), splat(0)));
        }
    }
    team_share(sums, plan.blocks, (plan.dimensions + extra_sums) * LANES);
    publish(tables, TEAMS, table);
}

/// Adds the teams' tables up into fewer piles, in a fixed order. The last such launch has one pile: the epoch's totals.
KERNEL void ROOMY merge_pulls(TEAM GasPlan plan, GLOBAL float* tables, GLOBAL float* piles) {
    const size_t table = (size_t)plan.blocks * (plan.dimensions + extra_sums) * LANES;
    GLOBAL float* pile = piles + OUR_TEAM * table;
    const int first = plan.teams * OUR_TEAM / TEAMS;
    const int end = plan.teams * (OUR_TEAM + 1) / TEAMS;
    FOR_COMMON (block, plan.blocks) {
        if (plan.begins_piles)
            clear_pulls(plan, pile, block);
        Floats best = splat(FAR);
        OVERLAPPED
        for (int other = first; other < end; ++other)
            best = smaller(best, load(pull_sum(plan, tables + other * table, block, plan.dimensions + best_rank)));
        best = count_from_best(plan, pile, block, best);

        for (int i = 0; i < plan.dimensions + best_rank; ++i) {
            Floats sum = load(pull_sum(plan, pile, block, i));
            OVERLAPPED
            for (int other = first; other < end; ++other) {
                GLOBAL float* sums = tables + other * table;
                const Floats behind = load(pull_sum(plan, sums, block, plan.dimensions + best_rank)) - best;
                const Floats factor =
                    i == plan.dimensions + sum_of_errors ? splat(1) : fade(behind, plan.reach, plan.span);
                sum = mul_add(factor, load(pull_sum(plan, sums, block, i)), sum);
            }
            store(sum, pull_sum(plan, pile, block, i));
        }
    }
}

KERNEL void move_neurons(TEAM GasPlan plan, GLOBAL float* totals, GLOBAL float* neurons) {
    FOR_COMMON (block, plan.blocks) {
        const Floats pulls = load(pull_sum(plan, totals, block, plan.dimensions + sum_of_pulls));
        const Mask pulled = below(splat(0), pulls); // all but the padding
        for (int d = 0; d < plan.dimensions; ++d) {
            GLOBAL float* w = neurons + cell(block, d, plan.blocks, plan.dimensions);
            store(choose(pulled, load(pull_sum(plan, totals, block, d)) / choose(pulled, pulls, splat(1)), load(w)), w);
        }
    }
}
