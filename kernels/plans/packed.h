// The kernels that think on packed patterns, and what each is told besides its arrays.
#ifndef NEURARIUM_KERNELS_PLANS_PACKED_H
#define NEURARIUM_KERNELS_PLANS_PACKED_H

#define NEURARIUM_PACKED_KERNELS(ENTRY) ENTRY(think_packed_loop) ENTRY(think_packed_net)

/// Patterns that a worker keeps in registers at once.
#define PACKED_TILE 8
/// Pixels that one table covers. With 5, all the tables of a 77 × 16 net fit in a core's fastest cache.
#define TABLE_BITS 5
#define TABLE_ROWS (1 << TABLE_BITS)
#define TABLES_PER_WORD (32 / TABLE_BITS)

/// Where word `word` of a tile's pattern `p` lies. As in cell(), GPU threads like their numbers side by side.
#define PACKED_AT(gpu_form, plan, tile, word, p)                                                                       \
    ((gpu_form) ? ((size_t)(word) * (plan).all_tiles + (tile)) * PACKED_TILE + (p)                                     \
                : ((size_t)(tile) * (plan).words + (word)) * PACKED_TILE + (p))

typedef struct {
    int tables; // for each neuron, or 0 for integer arithmetic
    int words;  // in a pattern
    int blocks; // vectors of neurons; on a GPU, a multiple of PACKED_TILE
    int all_tiles;
    int first; // tile
    int tiles; // in this launch
} PackedPlan;

#endif
