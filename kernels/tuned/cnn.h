// Ideas that this adds to plain/cnn.h, cnn_backward.h and cnn_descent.h:
//   - Lanes across cells: the host lays an image out patch by patch, so that a vector is one load.
//   - Each pixel is loaded once for all ten filters.
//   - Fusing: a cell goes from its register straight into the ten scores, and the maps are never stored.
//   - A staged sum: in each lane, then in each worker, then in the team.
//
// The CNN, in double precision: map[f][cell] = filter[f] · patch[cell], and score[o] = Σ weight[o][f][cell] ·
// ReLU(map).
//
// The patches do not overlap, so an image is simply a table with a row of 25 pixels for each. Each lane is a cell, and
// a team's workers share out blocks of cells (Net Divide). Teams share out the images when thinking (Loop Divide), and
// the filters when learning, since no two filters have a weight in common.
#if HAS_DOUBLES

enum { cnn_blocks = CNN_CELLS / DOUBLE_LANES, cnn_pixels = CNN_CELLS * CNN_TAPS };
/// How many pixels a core fetches ahead of its work. It may reach into the spare row that follows the last image.
enum { cnn_lookahead = 800 };

/// cell() for a table of doubles with a row for each block of cells.
HELPER int cnn_at(int block, int i, int width) {
    return GPU_FORM ? i * cnn_blocks + block : (block * width + i) * DOUBLE_LANES;
}

/// Adds up number `i` of the `width` that each worker has left in `parts`.
HELPER double cnn_total(GLOBAL const double* parts, int workers, int i, int width) {
    double total = 0;
    OVERLAPPED
    for (int worker = 0; worker < workers; ++worker)
        total += parts[worker * width + i];
    return total;
}

KERNEL void ROOMY cnn_think(TEAM CnnPlan plan, GLOBAL const double* images, GLOBAL const int* rows,
                            GLOBAL const double* net, GLOBAL double* scratch, GLOBAL double* scores,
                            GLOBAL double* all_maps) {
    int turn = 0;
    FOR_OUR (n, plan.images) {
        GLOBAL const double* image = images + (size_t)rows[n] * cnn_pixels;
        GLOBAL double* maps = all_maps + (plan.keep_maps ? (size_t)n * CNN_FILTERS * CNN_CELLS : 0);
        Doubles score[CNN_OUTPUTS];
        UNROLLED
        for (int o = 0; o < CNN_OUTPUTS; ++o)
            score[o] = splat_doubles(0);

        FOR_MY (block, cnn_blocks) {
            Doubles sum[CNN_FILTERS];
            UNROLLED
            for (int f = 0; f < CNN_FILTERS; ++f)
                sum[f] = splat_doubles(0);
            OVERLAPPED
            for (int tap = 0; tap < CNN_TAPS; ++tap) {
                const Doubles x = load_doubles(image + cnn_at(block, tap, CNN_TAPS));

                fetch_ahead(
                    (GLOBAL const float*)(image + cnn_at(block, tap, CNN_TAPS) + (GPU_FORM ? WORKERS : cnn_lookahead)));
                UNROLLED
                for (int f = 0; f < CNN_FILTERS; ++f)
                    sum[f] = mul_add_doubles(splat_doubles(net[f * CNN_RECORD + CNN_TAPS_AT + tap]), x, sum[f]);
            }
            UNROLLED
            for (int f = 0; f < CNN_FILTERS; ++f) {
                if (plan.keep_maps)
                    store_doubles(sum[f], maps + cnn_at(block, f, CNN_FILTERS));
                const Doubles fired = if_positive(sum[f], sum[f]);
                GLOBAL const double* weights = net + f * CNN_RECORD;
                UNROLLED
                for (int o = 0; o < CNN_OUTPUTS; ++o)
                    score[o] = mul_add_doubles(load_doubles(weights + cnn_at(block, o, CNN_OUTPUTS)), fired, score[o]);
            }
        }

        // The 4,000 products are summed in stages: in each lane, then in each worker, then in the team. Two tables
        // take turns, so that a quick worker can begin the next image without a second barrier.
        GLOBAL double* parts = scratch + (2 * OUR_TEAM + turn++ % 2) * WORKERS * CNN_OUTPUTS;
        UNROLLED
        for (int o = 0; o < CNN_OUTPUTS; ++o)
            parts[ME * CNN_OUTPUTS + o] = sum_double_lanes(score[o]);
        team_share(parts, WORKERS, CNN_OUTPUTS);
        FOR_COMMON (o, CNN_OUTPUTS)
            scores[n * CNN_OUTPUTS + o] = cnn_total(parts, WORKERS, o, CNN_OUTPUTS);
        if (plan.keep_maps) {
            team_share(maps, cnn_blocks, CNN_FILTERS * DOUBLE_LANES);
        }
    }
    publish(scores, plan.images, CNN_OUTPUTS);
    if (plan.keep_maps) {
        publish(all_maps, plan.images, CNN_FILTERS * CNN_CELLS);
    }
}

/// One block's part of a step for one filter: moves its output weights, and adds to the slopes of the filter's taps.
HELPER void cnn_learn_block(CnnPlan plan, int block, GLOBAL const double* images, GLOBAL const int* rows,
                            GLOBAL const double* errors, GLOBAL double* record, GLOBAL double* velocity,
                            Doubles* tap_slope) {
    Doubles slope[CNN_OUTPUTS];
    for (int o = 0; o < CNN_OUTPUTS; ++o)
        slope[o] = splat_doubles(0);
    for (int n = 0; n < plan.images; ++n) {
        GLOBAL const double* image = images + (size_t)rows[n] * cnn_pixels;
        Doubles sum = splat_doubles(0); // cheaper to work out again than to keep and send round
        for (int tap = 0; tap < CNN_TAPS; ++tap)
            sum = mul_add_doubles(splat_doubles(record[CNN_TAPS_AT + tap]),
                                  load_doubles(image + cnn_at(block, tap, CNN_TAPS)), sum);
        Doubles blame = splat_doubles(0);
        for (int o = 0; o < CNN_OUTPUTS; ++o) {
            const Doubles error = splat_doubles(errors[n * CNN_OUTPUTS + o]);
            slope[o] = mul_add_doubles(error, if_positive(sum, sum), slope[o]);
            blame = mul_add_doubles(error, load_doubles(record + cnn_at(block, o, CNN_OUTPUTS)), blame);
        }
        blame = if_positive(sum, blame); // ReLU lets no blame back through a cell that did not fire
        for (int tap = 0; tap < CNN_TAPS; ++tap)
            tap_slope[tap] = mul_add_doubles(blame, load_doubles(image + cnn_at(block, tap, CNN_TAPS)), tap_slope[tap]);
    }
    for (int o = 0; o < CNN_OUTPUTS; ++o) {
        const int at = cnn_at(block, o, CNN_OUTPUTS);
        const Doubles weight = load_doubles(record + at);
        const Doubles v = mul_add_doubles(splat_doubles(plan.momentum), load_doubles(velocity + at),
                                          mul_add_doubles(splat_doubles(plan.l2), weight, slope[o]));
        store_doubles(v, velocity + at);
        store_doubles(mul_add_doubles(splat_doubles(-plan.rate), v, weight), record + at);
    }
}

/// A step for a batch: v = momentum · v + slope + l2 · w, and w −= rate · v. `errors` are the loss's slopes by score.
/// With `edges_only`, a filter's 25 slopes have their mean taken off, so that its sum stays as it is.
KERNEL void cnn_learn(TEAM CnnPlan plan, GLOBAL const double* images, GLOBAL const int* rows,
                      GLOBAL const double* errors, GLOBAL double* net, GLOBAL double* velocities,
                      GLOBAL double* scratch) {
    FOR_OUR (f, CNN_FILTERS) {
        GLOBAL double* record = net + f * CNN_RECORD;
        GLOBAL double* velocity = velocities + f * CNN_RECORD;
        Doubles tap_slope[CNN_TAPS];
        for (int tap = 0; tap < CNN_TAPS; ++tap)
            tap_slope[tap] = splat_doubles(0);
        FOR_MY (block, cnn_blocks)
            cnn_learn_block(plan, block, images, rows, errors, record, velocity, tap_slope);
        team_share(record, cnn_blocks, CNN_OUTPUTS * DOUBLE_LANES);
        team_share(velocity, cnn_blocks, CNN_OUTPUTS * DOUBLE_LANES);

        // Every cell uses the same filter, so its slope is the sum over all of them.
        GLOBAL double* parts = scratch + f * WORKERS * CNN_TAPS;
        Doubles all_taps = splat_doubles(0);
        for (int tap = 0; tap < CNN_TAPS; ++tap)
            all_taps = all_taps + tap_slope[tap];
        const double held_back = plan.edges_only ? sum_double_lanes(all_taps) / CNN_TAPS : 0;
        for (int tap = 0; tap < CNN_TAPS; ++tap)
            parts[ME * CNN_TAPS + tap] = sum_double_lanes(tap_slope[tap]) - held_back;
        team_share(parts, WORKERS, CNN_TAPS);
        FOR_COMMON (tap, CNN_TAPS) {
            const int at = CNN_TAPS_AT + tap;
            velocity[at] =
                plan.momentum * velocity[at] + cnn_total(parts, WORKERS, tap, CNN_TAPS) + plan.l2 * record[at];
            record[at] -= plan.rate * velocity[at];
        }
    }
    publish(net, CNN_FILTERS, CNN_RECORD);
    publish(velocities, CNN_FILTERS, CNN_RECORD);
}

#endif
