// Ideas that this adds to plain/sum.h:
//   - Lanes: a worker keeps a vector of sums, and adds them up once at the end.
//
// Σ a·b in double precision. Every worker of every team sums its share, and the host adds up the few partial sums.
#if HAS_DOUBLES

KERNEL void dot_doubles(TEAM DotPlan plan, GLOBAL const double* a, GLOBAL const double* b, GLOBAL double* partial) {
    enum { tile_size = 256 };
    Doubles sum = splat_doubles(0);
    FOR_OUR (tile, (plan.vectors + tile_size - 1) / tile_size) {
        const int first = tile * tile_size;
        FOR_MY (i, plan.vectors - first < tile_size ? plan.vectors - first : tile_size) {
            const size_t at = (size_t)(first + i) * DOUBLE_LANES;
            sum = mul_add_doubles(load_doubles(a + at), load_doubles(b + at), sum);
        }
    }
    partial[OUR_TEAM * WORKERS + ME] = sum_double_lanes(sum);
    team_share(partial + OUR_TEAM * WORKERS, WORKERS, 1);
    publish(partial, TEAMS, WORKERS);
}

#endif
