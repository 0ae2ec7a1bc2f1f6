// Ideas that this adds to plain/sum.h:
//   - Trees: a team's workers add a tile in log₂ n rounds. Each rung below names the idea that it adds to that.
//
// Σ x, six ways: the ladder of GPU kernels, on which each rung adds one idea to the rung before it.
//
// Teams share out tiles of the numbers, and a team's workers add a tile up as a tree. That leaves one sum for each
// tile, and the host launches the kernel again on those until one is left. On a CPU a team is a single worker, which
// takes every turn itself. A team has a power of two of workers, and at most SUM_LEAVES.

/// The last tile is usually cut short.
HELPER float number_or_zero(SumPlan plan, GLOBAL const float* numbers, int at) {
    return at < plan.count ? numbers[at] : 0;
}

/// Rung 1, global memory only. In each round every second sum that is left takes in its neighbour.
KERNEL void sum_in_global_memory(TEAM SumPlan plan, GLOBAL const float* numbers, GLOBAL float* sums,
                                 GLOBAL float* scratch) {
    GLOBAL float* tree = scratch + (size_t)OUR_TEAM * SUM_LEAVES;
    FOR_OUR (tile, plan.tiles) {
        FOR_MY (i, SUM_LEAVES)
            tree[i] = number_or_zero(plan, numbers, (plan.first + tile) * SUM_LEAVES + i);
        team_sync();
        for (int gap = 1; gap < SUM_LEAVES; gap *= 2) {
            FOR_MY (i, SUM_LEAVES)
                if (i % (2 * gap) == 0)
                    tree[i] += tree[i + gap];
            team_sync();
        }
        if (ME == 0)
            sums[plan.first + tile] = tree[0];
    }
    publish(sums + plan.first, plan.tiles, 1);
}

/// Rung 2, shared memory. The same tree lies in the team's own fast memory.
KERNEL void sum_interleaved(TEAM SumPlan plan, GLOBAL const float* numbers, GLOBAL float* sums) {
    TEAM_ARRAY(float, tree, SUM_LEAVES);
    FOR_OUR (tile, plan.tiles) {
        FOR_MY (i, SUM_LEAVES)
            tree[i] = number_or_zero(plan, numbers, (plan.first + tile) * SUM_LEAVES + i);
        team_sync();
        for (int gap = 1; gap < SUM_LEAVES; gap *= 2) {
            FOR_MY (i, SUM_LEAVES)
                if (i % (2 * gap) == 0)
                    tree[i] += tree[i + gap];
            team_sync();
        }
        if (ME == 0)
            sums[plan.first + tile] = tree[0];
    }
    publish(sums + plan.first, plan.tiles, 1);
}

/// Adds the upper half of the tree to the lower half, until tree[0] is the sum.
HELPER void fold_in_halves(TEAM LOCAL float* tree, int leaves) {
    team_sync();
    for (int gap = leaves / 2; gap > 0; gap /= 2) {
        FOR_MY (i, gap)
            tree[i] += tree[i + gap];
        team_sync();
    }
}

/// Rung 3, sequential addressing. The workers that still add are neighbours, so whole warps rest instead of every
/// warp running for a few of its workers.
KERNEL void sum_sequential(TEAM SumPlan plan, GLOBAL const float* numbers, GLOBAL float* sums) {
    TEAM_ARRAY(float, tree, SUM_LEAVES);
    FOR_OUR (tile, plan.tiles) {
        FOR_MY (i, SUM_LEAVES)
            tree[i] = number_or_zero(plan, numbers, (plan.first + tile) * SUM_LEAVES + i);
        fold_in_halves(WITH_TEAM tree, SUM_LEAVES);
        if (ME == 0)
            sums[plan.first + tile] = tree[0];
    }
    publish(sums + plan.first, plan.tiles, 1);
}

/// Rung 4, first add during load. Half of the workers used to load a number and never add. Now each loads two, and
/// there are half as many trees.
KERNEL void sum_first_add(TEAM SumPlan plan, GLOBAL const float* numbers, GLOBAL float* sums) {
    TEAM_ARRAY(float, tree, SUM_LEAVES);
    FOR_OUR (tile, plan.tiles) {
        FOR_MY (i, SUM_LEAVES) {
            const int at = (plan.first + tile) * 2 * SUM_LEAVES + i;
            tree[i] = number_or_zero(plan, numbers, at) + number_or_zero(plan, numbers, at + SUM_LEAVES);
        }
        fold_in_halves(WITH_TEAM tree, SUM_LEAVES);
        if (ME == 0)
            sums[plan.first + tile] = tree[0];
    }
    publish(sums + plan.first, plan.tiles, 1);
}

/// Loads that a worker has under way at once. Memory is slow to answer, but answers many questions together.
#define STREAMS 8

HELPER int long_tile_length(SumPlan plan, int start) {
    return plan.count - start < SUM_LONG_TILE ? plan.count - start : SUM_LONG_TILE;
}

/// The sum of this worker's share of a long tile.
HELPER float add_my_share(TEAM SumPlan plan, GLOBAL const float* numbers, int tile) {
    const int start = (plan.first + tile) * SUM_LONG_TILE;
    const int length = long_tile_length(plan, start);
    const int vectors = length / (STREAMS * LANES); // in each stream
    Floats sum[STREAMS];
    UNROLLED
    for (int stream = 0; stream < STREAMS; ++stream)
        sum[stream] = splat(0);
    FOR_MY (i, vectors) {
        UNROLLED
        for (int stream = 0; stream < STREAMS; ++stream)
            sum[stream] = sum[stream] + load(numbers + start + (stream * vectors + i) * LANES);
    }
    UNROLLED
    for (int stream = 1; stream < STREAMS; ++stream)
        sum[0] = sum[0] + sum[stream];
    float total = sum_lanes(sum[0]);
    FOR_MY (i, length % (STREAMS * LANES))
        total += numbers[start + length - 1 - i];
    return total;
}

/// Rung 5, many numbers for each worker. Adding one by one needs no barrier, so each worker does that for as long as
/// it can, and the tree only joins the workers' sums.
KERNEL void sum_many_each(TEAM SumPlan plan, GLOBAL const float* numbers, GLOBAL float* sums) {
    TEAM_ARRAY(float, tree, SUM_LEAVES);
    FOR_OUR (tile, plan.tiles) {
        tree[ME] = add_my_share(WITH_TEAM plan, numbers, tile);
        fold_in_halves(WITH_TEAM tree, WORKERS);
        if (ME == 0)
            sums[plan.first + tile] = tree[0];
    }
    publish(sums + plan.first, plan.tiles, 1);
}

/// Rung 6, warp shuffles. A warp folds its sums from register to register, with no memory and no barrier, and the
/// tree only joins the warps' sums.
KERNEL void sum_by_shuffles(TEAM SumPlan plan, GLOBAL const float* numbers, GLOBAL float* sums) {
    TEAM_ARRAY(float, tree, SUM_LEAVES / WARP);
    FOR_OUR (tile, plan.tiles) {
        float sum = add_my_share(WITH_TEAM plan, numbers, tile);
        for (int gap = WARP / 2; gap > 0; gap /= 2)
            sum += shuffle_down(sum, gap);
        if (ME % WARP == 0)
            tree[ME / WARP] = sum;
        fold_in_halves(WITH_TEAM tree, WORKERS / WARP);
        if (ME == 0)
            sums[plan.first + tile] = tree[0];
    }
    publish(sums + plan.first, plan.tiles, 1);
}

/// The yardstick: how fast this device's memory can move numbers at all. Nothing is published, since only the team
/// that copied a tile reads it again.
KERNEL void copy_numbers(TEAM SumPlan plan, GLOBAL const float* numbers, GLOBAL float* copies) {
    const int row = WORKERS * LANES; // numbers that the team loads side by side
    FOR_OUR (tile, plan.tiles) {
        int at = (plan.first + tile) * SUM_LONG_TILE;
        const int end = at + long_tile_length(plan, at);
        for (; at + STREAMS * row <= end; at += STREAMS * row) {
            Floats held[STREAMS];
            UNROLLED
            for (int stream = 0; stream < STREAMS; ++stream)
                held[stream] = load(numbers + at + stream * row + ME * LANES);
            UNROLLED
            for (int stream = 0; stream < STREAMS; ++stream)
                store(held[stream], copies + at + stream * row + ME * LANES);
        }
        FOR_MY (i, end - at)
            copies[at + i] = numbers[at + i];
    }
}
