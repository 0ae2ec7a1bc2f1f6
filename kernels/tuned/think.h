// Ideas that this adds to plain/think.h:
//   - Lanes across patterns: one instruction does a multiply-add for LANES patterns.
//   - Tiles: the host lays patterns out input by input, so that a vector is one load.
//   - Sums in registers: several neurons times several vectors, so that each load is used several times.
//   - Prefetching: the next tile is fetched while this one is worked on.
//
// Thinking: sum = w · x + b for every neuron and pattern, and the strongest neuron for each pattern.
//
// Teams share out tiles of patterns (Loop Divide), and a team's workers groups of neurons (Net Divide). Each lane is a
// pattern, and so is each of the threads that a GPU sets side by side. A tile holds its patterns' first inputs,
// then their second, and so on. A group's weights lie likewise, with the biases last.

enum {
    think_group = THINK_GROUP(LANES, GPU_FORM),
    think_depth = THINK_DEPTH(LANES, GPU_FORM),
    think_columns = THINK_COLUMNS(GPU_FORM),
    think_step = think_columns * LANES, // from one of a worker's vectors to its next
    think_tile = think_depth * think_step
};

/// The sums stay in registers, so that each input and weight that is loaded is used several times.
HELPER void weigh_group(int inputs, GLOBAL const float* x, GLOBAL const float* ahead, GLOBAL const float* w,
                        GLOBAL float* sums) {
    Floats sum[think_group][think_depth];
    UNROLLED
    for (int n = 0; n < think_group; ++n)
        UNROLLED
    for (int v = 0; v < think_depth; ++v)
        sum[n][v] = splat(w[inputs * think_group + n]);
    OVERLAPPED
    for (int i = 0; i < inputs; ++i, x += think_tile, ahead += think_tile, w += think_group) {
        fetch_ahead(ahead);
        UNROLLED
        for (int n = 0; n < think_group; ++n)
            UNROLLED
        for (int v = 0; v < think_depth; ++v)
            sum[n][v] = mul_add(load(x + v * think_step), splat(w[n]), sum[n][v]);
    }
    UNROLLED
    for (int n = 0; n < think_group; ++n)
        UNROLLED
    for (int v = 0; v < think_depth; ++v)
        store(sum[n][v], sums + n * think_tile + v * think_step);
}

/// In each lane, the first neuron with the largest sum.
HELPER Floats strongest(int neurons, GLOBAL const float* sums) {
    Floats top = load(sums);
    Floats winners = splat(0);
    OVERLAPPED
    for (int neuron = 1; neuron < neurons; ++neuron) {
        const Floats sum = load(sums + neuron * think_tile);
        winners = choose(below(top, sum), splat((float)neuron), winners);
        top = larger(top, sum);
    }
    return winners;
}

/// A table of sums has a row for each neuron and a column for each pattern of a tile.
KERNEL void ROOMY think(TEAM ThinkPlan plan, GLOBAL const float* patterns, GLOBAL const float* weights,
                        GLOBAL float* tables, GLOBAL float* best) {
    const size_t table = (size_t)plan.groups * think_group * think_tile;
    const size_t tile_size = (size_t)plan.inputs * think_tile;
    best += (size_t)plan.done * think_tile;
    int turn = 0;
    FOR_OUR (tile, plan.tiles) {
        GLOBAL const float* x = patterns + (plan.first + tile) * tile_size;
        GLOBAL const float* next = tile + 1 < plan.tiles ? x + tile_size : x;
        // Two tables take turns, so that a quick worker can begin the next tile without a second barrier.
        GLOBAL float* sums = tables + (plan.keep_sums ? tile : 2 * OUR_TEAM + turn++ % 2) * table;

        FOR_MY (piece, plan.groups * think_columns) {
            const int group = piece / think_columns;
            const int column = piece % think_columns;
            // A core's groups fetch the next tile between them. A GPU's threads fetch their own, a few inputs ahead.
            GLOBAL const float* ahead =
                GPU_FORM ? x + 8 * think_tile + column * think_depth : next + group % think_depth * think_step;
            weigh_group(plan.inputs, x + column, ahead, weights + (size_t)group * think_group * (plan.inputs + 1),
                        sums + group * think_group * think_tile + column);
        }
        team_share(sums, plan.groups, think_group * think_tile);

        FOR_COMMON (v, think_tile / LANES)
            store(strongest(plan.neurons, sums + v * LANES), best + tile * think_tile + v * LANES);
    }
    publish(best, plan.tiles, think_tile);
    if (plan.keep_sums) {
        publish(tables, plan.tiles, table);
    }
}
