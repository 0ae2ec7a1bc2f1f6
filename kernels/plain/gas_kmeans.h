// Online k-means: only the nearest neuron moves.
//
//     winner: w += ε · (x − w)
//
// Workers share out the neurons, and meet once a point to
// see all the gaps (Net Divide). `schedule` is as in
// gas_online.h.

KERNEL void plain_kmeans(TEAM PlainGasPlan plan,
    GLOBAL const Real* points, GLOBAL const int* order,
    GLOBAL const Real* schedule, GLOBAL Real* w,
    GLOBAL Real* scratch) {
  const int neurons = plan.neurons, dims = plan.dims;
  for (int p = 0; p < plan.count; ++p) {
    GLOBAL const Real* x = points + order[p] * dims;
    GLOBAL Real* gaps = scratch + p * neurons;
    const Real pull = schedule[3 * p + 1];
    FOR_MY (n, neurons)
      gaps[n] = squared_gap(x, w + n * dims, dims);
    team_share(gaps, neurons, 1);
    const int winner = nearest_of(gaps, neurons, -1);
    FOR_MY (n, neurons)
      if (n == winner)
        move_towards(x, w + n * dims, dims, pull);
  }
  team_share(w, neurons, dims);
}
