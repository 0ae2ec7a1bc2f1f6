// Thinking on bitmaps, whose pixels are ±1, without multiplying floats: the strongest neuron for each pattern.
//
// Integer: weights are rounded to 16 bits, and a word holds two weights or two pixels.
// Tables:  a word holds 30 pixels as bits. Five pixels can only be 32 things, so their part of each sum is worked out
//          beforehand, and one look-up replaces five multiply-adds.
//
// As in think.h each lane is a neuron. The bias is the weight of a last pixel that is always +1. Lanes past the last
// neuron repeat the first, and so never beat it.

HELPER void sums_of_integers(PackedPlan plan, GLOBAL const int* patterns, GLOBAL const int* weights, int tile,
                             int block, Floats* sums) {
    Ints whole[PACKED_TILE];
    UNROLLED
    for (int p = 0; p < PACKED_TILE; ++p)
        whole[p] = splat_ints(0);
    for (int word = 0; word < plan.words; ++word) {
        const Ints w = load_ints(weights + ((size_t)block * plan.words + word) * LANES);
        UNROLLED
        for (int p = 0; p < PACKED_TILE; ++p)
            whole[p] = mul_add_pairs(splat_ints(patterns[PACKED_AT(GPU_FORM, plan, tile, word, p)]), w, whole[p]);
    }
    UNROLLED
    for (int p = 0; p < PACKED_TILE; ++p)
        sums[p] = to_floats(whole[p]); // exact, since the weights are scaled to keep sums within 2²⁴
}

HELPER void sums_from_tables(PackedPlan plan, GLOBAL const int* patterns, GLOBAL const float* tables, int tile,
                             int block, Floats* sums) {
    UNROLLED
    for (int p = 0; p < PACKED_TILE; ++p)
        sums[p] = splat(0);
    GLOBAL const float* table = tables + (size_t)block * plan.tables * TABLE_ROWS * LANES;
    for (int word = 0; word < plan.words; ++word) {
        size_t pixels[PACKED_TILE]; // times LANES, so that five of them are the offset of a table's row
        UNROLLED
        for (int p = 0; p < PACKED_TILE; ++p)
            pixels[p] = (size_t)patterns[PACKED_AT(GPU_FORM, plan, tile, word, p)] * LANES;
        const int left = plan.tables - word * TABLES_PER_WORD;
        for (int i = 0; i < (left < TABLES_PER_WORD ? left : TABLES_PER_WORD); ++i) {
            UNROLLED
            for (int p = 0; p < PACKED_TILE; ++p) {
                sums[p] = sums[p] + load(table + (pixels[p] & (TABLE_ROWS - 1) * LANES));
                pixels[p] >>= TABLE_BITS;
            }
            table += TABLE_ROWS * LANES;
        }
    }
}

/// The sums of one block of neurons for one tile of patterns.
HELPER void packed_sums(PackedPlan plan, GLOBAL const int* patterns, GLOBAL const int* weights,
                        GLOBAL const float* tables, int tile, int block, Floats* sums) {
    if (plan.tables > 0)
        sums_from_tables(plan, patterns, tables, plan.first + tile, block, sums);
    else
        sums_of_integers(plan, patterns, weights, plan.first + tile, block, sums);
}

/// Ties go to the first neuron.
HELPER void keep_strongest(Floats sums, int block, float* top, int* winner) {
    const float largest = max_lane(sums);
    const int neuron = block * LANES + first_lane(equal(sums, splat(largest)));
    *winner = largest > *top ? neuron : *winner;
    *top = largest > *top ? largest : *top;
}

/// Loop Divide: each worker takes tiles of patterns through the whole net, and meets nobody.
KERNEL void think_packed_loop(TEAM PackedPlan plan, GLOBAL const int* patterns, GLOBAL const int* weights,
                              GLOBAL const float* tables, GLOBAL int* best) {
    best += (size_t)plan.first * PACKED_TILE;
    const int turns = (plan.tiles + WORKERS - 1) / WORKERS;
    FOR_OUR (turn, turns) {
        const int tile = turn * WORKERS + ME;
        if (tile >= plan.tiles)
            break;
        float top[PACKED_TILE];
        int winner[PACKED_TILE];
        UNROLLED
        for (int p = 0; p < PACKED_TILE; ++p) {
            top[p] = -FAR;
            winner[p] = 0;
        }
        for (int block = 0; block < plan.blocks; ++block) {
            Floats sums[PACKED_TILE];
            packed_sums(plan, patterns, weights, tables, tile, block, sums);
            UNROLLED
            for (int p = 0; p < PACKED_TILE; ++p)
                keep_strongest(sums[p], block, top + p, winner + p);
        }
        UNROLLED
        for (int p = 0; p < PACKED_TILE; ++p)
            best[tile * PACKED_TILE + p] = winner[p];
    }
    publish(best, turns, WORKERS * PACKED_TILE);
}

/// Net Divide: one team's workers share out the neurons, and meet after every tile to compare their sums.
KERNEL void think_packed_net(TEAM PackedPlan plan, GLOBAL const int* patterns, GLOBAL const int* weights,
                             GLOBAL const float* tables, GLOBAL int* best, GLOBAL float* scratch) {
    best += (size_t)plan.first * PACKED_TILE;
    for (int tile = 0; tile < plan.tiles; ++tile) {
        // Two halves take turns, so that a quick worker can begin the next tile without a second barrier.
        GLOBAL float* shown = scratch + (size_t)(tile % 2) * plan.blocks * PACKED_TILE * LANES;
        FOR_MY (block, plan.blocks) {
            Floats sums[PACKED_TILE];
            packed_sums(plan, patterns, weights, tables, tile, block, sums);
            UNROLLED
            for (int p = 0; p < PACKED_TILE; ++p)
                store(sums[p], shown + cell(block, p, plan.blocks, PACKED_TILE));
        }
        team_share(shown, plan.blocks, PACKED_TILE * LANES);
        FOR_COMMON (p, PACKED_TILE) {
            float top = -FAR;
            int winner = 0;
            for (int block = 0; block < plan.blocks; ++block)
                keep_strongest(load(shown + cell(block, p, plan.blocks, PACKED_TILE)), block, &top, &winner);
            best[tile * PACKED_TILE + p] = winner;
        }
    }
}
