// Ideas that this adds to plain/sum.h:
//   - A tree, whose additions do not wait for each other.
//
// Σ x for a few numbers: one by one in n steps, or as a tree in log₂ n rounds. One team runs both.
//
// A sum this short is over long before a launch is, so it is repeated. Each repeat starts from the last one's
// result times zero, which keeps the compiler from skipping repeats and the processor from overlapping them.

KERNEL void add_one_by_one(TEAM TreePlan plan, GLOBAL const float* numbers, GLOBAL float* result) {
    if (ME != 0)
        return;
    float total = 0;
    for (int repeat = 0; repeat < plan.repeats; ++repeat) {
        total *= 0;
        for (int i = 0; i < plan.count; ++i)
            total += numbers[i];
    }
    *result = total;
}

/// A round that leaves `width` sums puts them at tree[width] and after, so the last round leaves tree[1].
KERNEL void add_as_tree(TEAM TreePlan plan, GLOBAL const float* numbers, GLOBAL float* result, GLOBAL float* scratch) {
#if GPU_FORM
    TEAM_ARRAY(float, tree, TREE_LEAVES);
#else
    GLOBAL float* tree = scratch;
#endif
    const int pairs = plan.count / 2;
    float total = 0;
    for (int repeat = 0; repeat < plan.repeats; ++repeat) {
        FOR_MY (i, pairs)
            tree[pairs + i] = total * 0 + numbers[i] + numbers[pairs + i];
        team_share(tree + pairs, pairs, 1);
        for (int width = pairs / 2; width > 0; width /= 2) {
            FOR_MY (i, width)
                tree[width + i] = tree[2 * width + i] + tree[3 * width + i];
            team_share(tree + width, width, 1);
        }
        total = tree[1];
    }
    if (ME == 0)
        *result = total;
}
