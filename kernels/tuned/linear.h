// Ideas that this adds to plain/linear.h and linear_batch.h:
//   - Lanes across inputs, with rows padded to whole vectors.
//   - Groups: a core loads each input once for several neurons.
//   - Crews: a GPU's spare threads share out each neuron's inputs.
//   - Skipping: a group that has not missed leaves its weights alone.
//   - Held patterns: a batch adds several to its changes in one walk, in a table for each team.
//
// The perceptron and ADALINE rules. For each neuron, with sum = w · x (the bias is a weight whose input is 1):
//
//     w += rate · miss · x       ADALINE:    miss = target − sum
//                                perceptron: miss = target if target · sum ≤ margin, else 0
//
// Workers share out the neurons, and meet once a pattern to learn its error (Net Divide). In a batch, teams can also
// share out the patterns (Loop Divide). A row of `patterns` is the inputs and then the targets.
// A core takes its neurons a GROUP at a time, so that it loads each input once for all of them. On a GPU, a crew of
// threads shares out each neuron's inputs.

#define GROUP LINEAR_GROUP(LANES)

HELPER GLOBAL const float* pattern_at(LinearPlan plan, GLOBAL const float* patterns, int row) {
    return patterns + (size_t)row * (plan.width + plan.blocks) * LANES;
}

/// A pattern that the net has been shown. Its rate is 0 if there is nothing to learn from it.
typedef struct {
    GLOBAL const float* x;
    GLOBAL const float* misses;
    float error; // ½ Σ miss²
    float rate;
} Shown;

/// w += rate · miss · x for each of `count` patterns, in one walk over this worker's weights.
HELPER void change_weights(TEAM LinearPlan plan, Crew crew, GLOBAL float* weights, const Shown* shown, int count) {
    FOR_CREW (group, crew) {
        Floats amounts[LINEAR_HELD][GROUP];
        int missed = 0;
        UNROLLED
        for (int p = 0; p < count; ++p) {
            UNROLLED
            for (int n = 0; n < GROUP; ++n) {
                amounts[p][n] = splat(shown[p].rate * shown[p].misses[group * GROUP + n]);
                missed |= shown[p].rate != 0 && shown[p].misses[group * GROUP + n] != 0;
            }
        }
        FOR_PART (i, missed ? plan.width : 0, crew) {
            Floats inputs[LINEAR_HELD];
            UNROLLED
            for (int p = 0; p < count; ++p)
                inputs[p] = load(shown[p].x + i * LANES);
            UNROLLED
            for (int n = 0; n < GROUP; ++n) {
                GLOBAL float* at = weights + cell(group * GROUP + n, i, plan.neurons, plan.width);
                Floats w = load(at);
                UNROLLED
                for (int p = 0; p < count; ++p)
                    w = mul_add(amounts[p][n], inputs[p], w);
                store(w, at);
            }
        }
    }
}

/// Whether the net's answer was a mistake.
HELPER bool mistaken(LinearPlan plan, GLOBAL const float* misses, GLOBAL const float* targets) {
    Floats own = splat(-FAR); // the sum of the neuron that should fire
    Floats rivals = splat(-FAR);
    Floats wrong = splat(0);
    OVERLAPPED
    for (int block = 0; block < plan.blocks; ++block) {
        const Floats miss = load(misses + block * LANES);
        const Floats target = load(targets + block * LANES);
        wrong = choose(below(miss * target, target * target), wrong, wrong + target * target);
        own = larger(own, choose(below(splat(0), target), target - miss, splat(-FAR)));
        rivals = larger(rivals, choose(below(target, splat(0)), target - miss, splat(-FAR)));
    }
    return any_lane(plan.by_strongest ? at_most(splat(max_lane(own)), rivals) : below(splat(0), wrong));
}

/// Shows the net one pattern, and logs its error and whether it was a mistake. `next` will be shown soon.
HELPER Shown show_pattern(TEAM LinearPlan plan, Crew crew, GLOBAL const float* x, GLOBAL const float* next,
                          GLOBAL const float* weights, float rate, GLOBAL float* misses, GLOBAL float* log) {
    const int groups = crew.rows;
    GLOBAL const float* targets = x + plan.width * LANES;
    fetch_ahead(next + plan.width * LANES);

    FOR_CREW (group, crew) {
        Floats products[GROUP];
        UNROLLED
        for (int n = 0; n < GROUP; ++n)
            products[n] = splat(0);
        FOR_PART (i, plan.width, crew) {
            fetch_ahead(next + i * LANES);
            UNROLLED
            for (int n = 0; n < GROUP; ++n)
                products[n] = mul_add(load(weights + cell(group * GROUP + n, i, plan.neurons, plan.width)),
                                      load(x + i * LANES), products[n]);
        }
        store_sums(products, misses + (crew.part * groups + group) * GROUP);
    }
    crew_add(WITH_TEAM crew, misses);
    FOR_MY (group, groups) {
        for (int n = group * GROUP; n < (group + 1) * GROUP; ++n) {
            const float sum = misses[n];
            misses[n] = plan.perceptron ? (targets[n] * sum > plan.margin ? 0 : targets[n]) : targets[n] - sum;
        }
    }
    team_share(misses, groups, GROUP);

    Floats squares = splat(0);
    OVERLAPPED
    for (int block = 0; block < plan.blocks; ++block)
        squares = mul_add(load(misses + block * LANES), load(misses + block * LANES), squares);
    const float error = 0.5f * sum_lanes(squares);
    FOR_COMMON (once, 1) {
        log[1] = mistaken(plan, misses, targets) ? 1 : 0;
        log[0] = error;
    }

    const Shown shown = {x, misses, error, error >= plan.skip_below && error < plan.runaway ? rate : 0};
    return shown;
}

/// Rows of misses take turns, so that a quick worker can begin the next pattern without a second barrier.
HELPER GLOBAL float* misses_for(TEAM LinearPlan plan, GLOBAL float* misses, int turn, int rows) {
    return misses + (size_t)(rows * OUR_TEAM + turn % rows) * room_for_parts(WITH_TEAM plan.blocks * LANES);
}

/// Online learning: the weights change after every pattern. The loop is in here because a launch costs more than a
/// step. It ends early if the error runs away, or after a whole epoch in which nothing needed learning.
KERNEL void learn_online(TEAM LinearPlan plan, GLOBAL const float* patterns, GLOBAL const int* order,
                         GLOBAL float* weights, GLOBAL float* misses, GLOBAL float* log) {
    const Crew crew = crew_for(WITH_TEAM plan.neurons / GROUP);
    int position = plan.position;
    int quiet = plan.quiet;
    bool going = true;
    for (int step = 0; going && step < plan.samples; ++step) {
        GLOBAL const float* x = pattern_at(plan, patterns, order[step]);
        GLOBAL const float* next = pattern_at(plan, patterns, order[step + 2 < plan.samples ? step + 2 : step]);
        const Shown shown = show_pattern(WITH_TEAM plan, crew, x, next, weights, plan.rate,
                                         misses_for(WITH_TEAM plan, misses, step, 2), log + 2 * step);
        if (shown.rate != 0)
            change_weights(WITH_TEAM plan, crew, weights, &shown, 1);
        quiet = shown.error < plan.stop_below ? quiet + 1 : 0;
        going = shown.error < plan.runaway && quiet < plan.epoch_length;
        if (++position == plan.epoch_length)
            position = quiet = 0;
    }
    team_share(weights, plan.neurons / GROUP, GROUP * plan.width * LANES);
}

/// The first half of a batch step: each team sums miss · x over its patterns, in a table of its own.
KERNEL void gather_changes(TEAM LinearPlan plan, GLOBAL const float* patterns, GLOBAL const int* order,
                           GLOBAL const float* weights, GLOBAL float* changes, GLOBAL float* misses,
                           GLOBAL float* log) {
    const Crew crew = crew_for(WITH_TEAM plan.neurons / GROUP);
    const size_t table = (size_t)plan.neurons * plan.width * LANES;
    GLOBAL float* ours = changes + OUR_TEAM * table;
    FOR_CREW (group, crew) {
        FOR_PART (i, plan.begins_batch ? GROUP * plan.width : 0, crew)
            store(splat(0), ours + cell(group, i, plan.neurons / GROUP, GROUP * plan.width));
    }
    Shown held[LINEAR_HELD];
    int turn = 0;
    FOR_OUR (sample, plan.samples) {
        GLOBAL const float* x = pattern_at(plan, patterns, order[sample]);
        GLOBAL const float* next = pattern_at(plan, patterns, order[sample + 1 < plan.samples ? sample + 1 : sample]);
        held[turn % LINEAR_HELD] =
            show_pattern(WITH_TEAM plan, crew, x, next, weights, 1,
                         misses_for(WITH_TEAM plan, misses, turn, 2 * LINEAR_HELD), log + 2 * sample);
        if (++turn % LINEAR_HELD == 0)
            change_weights(WITH_TEAM plan, crew, ours, held, LINEAR_HELD);
    }
    for (int p = 0; p < turn % LINEAR_HELD; ++p)
        change_weights(WITH_TEAM plan, crew, ours, held + p, 1);
    publish(changes, TEAMS, table);
    publish(log, plan.samples, 2);
}

/// The second half: velocity = momentum · velocity + the mean change; w += rate · velocity.
KERNEL void apply_changes(TEAM LinearPlan plan, GLOBAL const float* changes, GLOBAL float* velocity,
                          GLOBAL float* weights) {
    const Crew crew = crew_for(WITH_TEAM plan.neurons / GROUP);
    const size_t table = (size_t)plan.neurons * plan.width * LANES;
    FOR_CREW (group, crew) {
        FOR_PART (i, GROUP * plan.width, crew) {
            const size_t at = cell(group, i, plan.neurons / GROUP, GROUP * plan.width);
            Floats sum = splat(0);
            OVERLAPPED
            for (int other = 0; other < plan.teams; ++other)
                sum = sum + load(changes + other * table + at);
            const Floats speed = mul_add(splat(plan.momentum), load(velocity + at), splat(plan.share) * sum);
            store(speed, velocity + at);
            store(mul_add(splat(plan.rate), speed, load(weights + at)), weights + at);
        }
    }
    team_share(velocity, plan.neurons / GROUP, GROUP * plan.width * LANES);
    team_share(weights, plan.neurons / GROUP, GROUP * plan.width * LANES);
}
