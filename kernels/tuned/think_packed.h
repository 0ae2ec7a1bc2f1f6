// Ideas that this adds to plain/think.h:
//   - Fewer bits: 16 for a pixel with integers and 1 with tables, so that less memory is read.
//   - Cheaper arithmetic: two multiply-adds in a lane at once, or a look-up for five.
//   - Lanes across neurons, with the sums of PACKED_TILE patterns in registers.
//
// Thinking on bitmaps, whose pixels are ±1, without multiplying floats: the strongest neuron for each pattern.
//
// Integer: weights are rounded to 16 bits, and a word holds two weights or two pixels.
// Tables:  a word holds 30 pixels as bits. Five pixels can only be 32 things, so their part of each sum is worked out
//          beforehand, and one look-up replaces five multiply-adds.
//
// Each lane is a neuron, unlike in think.h. The bias is the weight of a last pixel that is always +1. Lanes past the
// last neuron repeat the first, and so never beat it.

/// The PACKED_TILE sums that a worker works out together: one block of neurons for a whole tile of patterns or,
/// `across` the net, as many blocks for one pattern.
typedef struct {
    int tile;
    int pattern; // within the tile
    int block;
    int across;
} PackedPiece;

HELPER int piece_word(PackedPlan plan, GLOBAL const int* patterns, PackedPiece piece, int s, int word) {
    return patterns[PACKED_AT(GPU_FORM, plan, plan.first + piece.tile, word, piece.across ? piece.pattern : s)];
}

HELPER int piece_block(PackedPiece piece, int s) {
    return piece.block + (piece.across ? s : 0);
}

HELPER void sums_of_integers(PackedPlan plan, GLOBAL const int* patterns, GLOBAL const int* weights, PackedPiece piece,
                             Floats* sums) {
    Ints whole[PACKED_TILE];
    UNROLLED
    for (int s = 0; s < PACKED_TILE; ++s)
        whole[s] = splat_ints(0);
    OVERLAPPED
    for (int word = 0; word < plan.words; ++word) {
        UNROLLED
        for (int s = 0; s < PACKED_TILE; ++s) {
            const Ints w = load_ints(weights + ((size_t)word * plan.blocks + piece_block(piece, s)) * LANES);
            whole[s] = mul_add_pairs(splat_ints(piece_word(plan, patterns, piece, s, word)), w, whole[s]);
        }
    }
    UNROLLED
    for (int s = 0; s < PACKED_TILE; ++s)
        sums[s] = to_floats(whole[s]); // exact, since the weights are scaled to keep sums within 2²⁴
}

HELPER void sums_from_tables(PackedPlan plan, GLOBAL const int* patterns, GLOBAL const float* tables, PackedPiece piece,
                             Floats* sums) {
    UNROLLED
    for (int s = 0; s < PACKED_TILE; ++s)
        sums[s] = splat(0);
    const size_t block_size = (size_t)plan.tables * TABLE_ROWS * LANES;
    GLOBAL const float* table = tables + piece.block * block_size;
    for (int word = 0; word < plan.words; ++word) {
        size_t pixels[PACKED_TILE]; // times LANES, so that five of them are the offset of a table's row
        UNROLLED
        for (int s = 0; s < PACKED_TILE; ++s)
            pixels[s] = (size_t)piece_word(plan, patterns, piece, s, word) * LANES;
        const int left = plan.tables - word * TABLES_PER_WORD;
        for (int i = 0; i < (left < TABLES_PER_WORD ? left : TABLES_PER_WORD); ++i) {
            UNROLLED
            for (int s = 0; s < PACKED_TILE; ++s) {
                const size_t row = pixels[s] & (TABLE_ROWS - 1) * LANES;
                sums[s] = sums[s] + load(table + (piece.across ? s * block_size : 0) + row);
                pixels[s] >>= TABLE_BITS;
            }
            table += TABLE_ROWS * LANES;
        }
    }
}

HELPER void packed_sums(PackedPlan plan, GLOBAL const int* patterns, GLOBAL const int* weights,
                        GLOBAL const float* tables, PackedPiece piece, Floats* sums) {
    if (plan.tables > 0)
        sums_from_tables(plan, patterns, tables, piece, sums);
    else
        sums_of_integers(plan, patterns, weights, piece, sums);
}

/// Ties go to the first neuron.
HELPER void keep_strongest(Floats sums, int block, float* top, int* winner) {
    const float largest = max_lane(sums);
    const int neuron = block * LANES + first_lane(equal(sums, splat(largest)));
    *winner = largest > *top ? neuron : *winner;
    *top = largest > *top ? largest : *top;
}

/// Loop Divide: each worker takes patterns through the whole net, and meets nobody. A GPU has too many threads for
/// their patterns to wait in its cache from one neuron to the next, so there each takes one pattern across the net.
KERNEL void think_packed_loop(TEAM PackedPlan plan, GLOBAL const int* patterns, GLOBAL const int* weights,
                              GLOBAL const float* tables, GLOBAL int* best) {
    enum { each = GPU_FORM ? 1 : PACKED_TILE };
    best += (size_t)plan.first * PACKED_TILE;
    const int turns = (plan.tiles * (PACKED_TILE / each) + WORKERS - 1) / WORKERS;
    FOR_OUR (turn, turns) {
        const int first = (turn * WORKERS + ME) * each;
        if (first >= plan.tiles * PACKED_TILE)
            break;
        float top[each];
        int winner[each];
        UNROLLED
        for (int p = 0; p < each; ++p) {
            top[p] = -FAR;
            winner[p] = 0;
        }
        PackedPiece piece = {first / PACKED_TILE, first % PACKED_TILE, 0, GPU_FORM};
        for (; piece.block < plan.blocks; piece.block += PACKED_TILE / each) {
            Floats sums[PACKED_TILE];
            packed_sums(plan, patterns, weights, tables, piece, sums);
            UNROLLED
            for (int s = 0; s < PACKED_TILE; ++s)
                keep_strongest(sums[s], piece_block(piece, s), top + s % each, winner + s % each);
        }
        UNROLLED
        for (int p = 0; p < each; ++p)
            best[first + p] = winner[p];
    }
    publish(best, turns, WORKERS * each);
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
            const PackedPiece piece = {tile, 0, block, 0};
            packed_sums(plan, patterns, weights, tables, piece, sums);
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
