// team_rank on a GPU. Each thread counts the nearer neurons in its own chunk, which sorts the chunks. Then it finds its
// place in each of the other chunks by halving.
#if GPU_FORM

enum { rank_chunk = 32 };

/// Of two at the same distance, the earlier is nearer.
HELPER int is_nearer(float theirs, float mine, bool earlier) {
    return earlier ? theirs <= mine : theirs < mine;
}

/// How many of a sorted chunk are nearer.
HELPER int place_in_chunk(GLOBAL const float* sorted, float mine, bool earlier) {
    int place = 0;
    UNROLLED
    for (int jump = rank_chunk / 2; jump > 0; jump /= 2)
        place += jump * is_nearer(sorted[place + jump - 1], mine, earlier);
    return place + is_nearer(sorted[place], mine, earlier);
}

/// Ranks neurons by distance from 0, ties by index. Ranks below `wanted` are exact and the others at least `wanted`.
/// A worker may read the ranks of its FOR_MY and FOR_COMMON blocks. `scratch` holds RANK_ROOM floats for each team.
HELPER GLOBAL const float* team_rank(TEAM GLOBAL const float* distances, int neurons, int blocks, int wanted,
                                     GLOBAL float* scratch) {
    enum { at_once = 4 }; // chunks, so that their loads overlap
    const int chunks = (neurons + rank_chunk - 1) / rank_chunk;
    GLOBAL float* ranks = scratch + (size_t)OUR_TEAM * RANK_ROOM(blocks);
    GLOBAL float* sorted = ranks + chunks * rank_chunk;

    FOR_MY (neuron, chunks * rank_chunk) {
        if (neuron >= neurons) {
            sorted[neuron] = FAR;
            continue;
        }
        const int begin = neuron / rank_chunk * rank_chunk;
        const float mine = distances[neuron];
        int rank = 0;
        UNROLLED
        for (int i = 0; i < rank_chunk; ++i)
            rank += is_nearer(begin + i < neurons ? distances[begin + i] : FAR, mine, begin + i < neuron);
        sorted[begin + rank] = mine;
        ranks[neuron] = (float)rank;
    }
    team_sync();

    FOR_MY (neuron, neurons) {
        const int own = neuron / rank_chunk;
        const float mine = distances[neuron];
        int rank = (int)ranks[neuron];
        for (int first = 0; first < chunks && rank < wanted; first += at_once) { // most soon know that they are out
            UNROLLED
            for (int i = 0; i < at_once; ++i) {
                const int chunk = first + i < chunks ? first + i : own;
                rank += (chunk != own) * place_in_chunk(sorted + chunk * rank_chunk, mine, chunk < own);
            }
        }
        ranks[neuron] = rank < wanted ? (float)rank : FAR;
    }
    return ranks;
}

#endif
