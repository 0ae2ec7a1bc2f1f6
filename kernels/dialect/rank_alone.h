// team_rank on a CPU. A barrier would cost more than the ranking, so each worker ranks all neurons for itself:
// drop those that are clearly too far, split the rest as quicksort does, and rank short lists by counting.
#if !GPU_FORM

/// Neurons in index order, which breaks ties, with their distances. FAR fills up the last vector.
typedef struct {
    int at; // in the scratch arrays
    int count;
    int first_rank;
} RankList;

HELPER int whole_vectors(int count) {
    return (count + LANES - 1) / LANES * LANES;
}

/// A distance that at least `wanted` neurons are within: the largest of that many groups' minima.
HELPER float rank_bound(GLOBAL const float* distances, int blocks, int wanted) {
    const int groups = whole_vectors(wanted) / LANES;
    if (blocks < 3 * groups)
        return FAR;
    Floats bound = splat(0);
    for (int group = 0; group < groups; ++group) {
        Floats least = splat(FAR);
        for (int block = group; block < blocks; block += groups)
            least = smaller(least, load(distances + block * LANES));
        bound = larger(bound, least);
    }
    return max_lane(bound);
}

/// Adds to each neuron's rank the number of earlier ones at the same distance.
APART void break_ties(int count, GLOBAL const float* near, GLOBAL const float* who, GLOBAL float* ranks) {
    for (int i = 1; i < count; ++i) {
        Floats ties = splat(0);
        for (int begin = 0; begin < i; begin += LANES) {
            const Floats earlier =
                choose(below(lane_numbers(), splat((float)(i - begin))), load(near + begin), splat(FAR));
            ties = add_one_if(equal(earlier, splat(near[i])), ties);
        }
        ranks[(int)who[i]] += sum_lanes(ties);
    }
}

/// A neuron's rank in its list is the number of neurons there that are nearer. `spare` holds one vector.
HELPER void rank_by_counting(RankList list, GLOBAL const float* near, GLOBAL const float* who, GLOBAL float* ranks,
                             GLOBAL float* spare) {
    near += list.at;
    who += list.at;
    int pairs = list.count * (list.count - 1) / 2; // of which one is nearer, unless they tie
    for (int begin = 0; begin < list.count; begin += LANES) {
        const Floats mine = load(near + begin);
        Floats even = splat(0); // two counts, so that the additions overlap
        Floats odd = splat(0);
        for (int other = 0; other < list.count; other += 2) {
            even = add_one_if(below(splat(near[other]), mine), even);
            odd = add_one_if(below(splat(near[other + 1]), mine), odd);
        }
        pairs -= (int)sum_lanes(choose(below(mine, splat(FAR)), even + odd, splat(0)));
        store(even + odd + splat((float)list.first_rank), spare);
        const int end = begin + LANES < list.count ? begin + LANES : list.count;
        for (int i = begin; i < end; ++i)
            ranks[(int)who[i]] = spare[i - begin];
    }
    if (pairs != 0)
        break_ties(list.count, near, who, ranks);
}

/// Moves the neurons that are nearer than the list's mean distance to a new list at `at`, and returns their number.
HELPER int split_list(RankList list, GLOBAL float* near, GLOBAL float* who, int at) {
    Floats total = splat(0);
    for (int i = 0; i < list.count; i += LANES) {
        const Floats distance = load(near + list.at + i);
        total = total + choose(below(distance, splat(FAR)), distance, splat(0));
    }
    const Floats pivot = splat(sum_lanes(total) / (float)list.count);
    int moved = 0;
    int stayed = 0;
    for (int i = 0; i < list.count; i += LANES) {
        const Floats distance = load(near + list.at + i);
        const Floats neuron = load(who + list.at + i);
        keep_if(below(distance, pivot), neuron, who + at + moved);
        moved += keep_if(below(distance, pivot), distance, near + at + moved);
        keep_if(at_most(pivot, distance), neuron, who + list.at + stayed);
        stayed += keep_if(at_most(pivot, distance), distance, near + list.at + stayed);
    }
    store(splat(FAR), near + at + moved);
    store(splat(FAR), near + list.at + list.count - moved);
    return moved;
}

/// Ranks neurons by distance from 0, ties by index. Ranks below `wanted` are exact and the others at least `wanted`.
/// A worker may read the ranks of its FOR_MY and FOR_COMMON blocks. `scratch` holds RANK_ROOM floats for each worker.
HELPER GLOBAL const float* team_rank(TEAM GLOBAL const float* distances, int neurons, int blocks, int wanted,
                                     GLOBAL float* scratch) {
    enum { short_list = 8 + 3 * LANES, most_lists = 32 };
    const int padded = blocks * LANES;
    const int room = (RANK_ROOM(padded) - padded) / 2 - LANES;
    GLOBAL float* ranks = scratch + (size_t)(OUR_TEAM * WORKERS + ME) * RANK_ROOM(padded);
    GLOBAL float* spare = ranks + padded;
    GLOBAL float* near = spare + LANES;
    GLOBAL float* who = near + room;

    const Floats bound = splat(rank_bound(distances, blocks, wanted));
    RankList lists[most_lists];
    int kept = 0;
    for (int begin = 0; begin < padded; begin += LANES) {
        const Floats distance = load(distances + begin);
        const Mask close = at_most(distance, bound);
        store(splat(FAR), ranks + begin);
        if (KEEP_IF_IS_QUICK || any_lane(close)) {
            keep_if(close, lane_numbers() + splat((float)begin), who + kept);
            kept += keep_if(close, distance, near + kept);
        }
    }
    const RankList all = {0, kept < neurons ? kept : neurons, 0}; // padding is further than any neuron, and last
    lists[0] = all;
    store(splat(FAR), near + all.count);

    // The nearest list is on top, so the first that lies wholly past `wanted` ends the work.
    for (int top = 0; top >= 0 && lists[top].first_rank < wanted;) {
        const RankList list = lists[top];
        const int free = list.at + whole_vectors(list.count) + LANES;
        const bool splits = list.count > short_list && top + 1 < most_lists && free + list.count + 2 * LANES <= room;
        const int moved = splits ? split_list(list, near, who, free) : 0;
        const RankList nearer = {free, moved, list.first_rank};
        if (moved == 0 || moved == list.count) { // short, or all at one distance
            rank_by_counting(moved == 0 ? list : nearer, near, who, ranks, spare);
            --top;
        } else {
            lists[top].count -= moved;
            lists[top].first_rank += moved;
            lists[++top] = nearer;
        }
    }
    return ranks;
}

#endif
