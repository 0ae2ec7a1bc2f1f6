// The kernels that add up numbers, and what each is told besides its arrays.
#ifndef NEURARIUM_KERNELS_PLANS_SUM_H
#define NEURARIUM_KERNELS_PLANS_SUM_H

#define NEURARIUM_SUM_KERNELS(ENTRY)                                                                                   \
    ENTRY(sum_in_global_memory)                                                                                        \
    ENTRY(sum_interleaved)                                                                                             \
    ENTRY(sum_sequential)                                                                                              \
    ENTRY(sum_first_add)                                                                                               \
    ENTRY(sum_many_each) ENTRY(sum_by_shuffles) ENTRY(copy_numbers) ENTRY(add_one_by_one) ENTRY(add_as_tree)

/// The leaves of a team's tree in sum_ladder.h, and so the most workers that a team can use.
#define SUM_LEAVES 256
/// The numbers in a tile once each worker adds many.
#define SUM_LONG_TILE 32768
/// The most numbers that sum_tree.h adds.
#define TREE_LEAVES 1024

typedef struct {
    int count; // of all the numbers
    int first; // tile
    int tiles; // in this launch
} SumPlan;

typedef struct {
    int count; // a power of two, from 4
    int repeats;
} TreePlan;

#endif
