// Kohonen's map: neurons move by their distance g from the
// winner on a fixed grid.
//
//     w += ε · exp(−g² / 2σ²) · (x − w)
//
// Workers share out the neurons, and meet once a point to
// see all the gaps (Net Divide). `schedule` is as in
// gas_online.h, with σ for λ.

KERNEL void plain_map(TEAM PlainGasPlan plan,
    GLOBAL const Real* points, GLOBAL const int* order,
    GLOBAL const Real* schedule, GLOBAL Real* w,
    GLOBAL Real* scratch) {
  const int neurons = plan.neurons, dims = plan.dims;
  const int columns = plan.columns;
  for (int p = 0; p < plan.count; ++p) {
    GLOBAL const Real* x = points + order[p] * dims;
    GLOBAL Real* gaps = scratch + p * neurons;
    const Real sigma = schedule[3 * p];
    const Real pull = schedule[3 * p + 1];
    FOR_MY (n, neurons)
      gaps[n] = squared_gap(x, w + n * dims, dims);
    team_share(gaps, neurons, 1);
    const int winner = nearest_of(gaps, neurons, -1);
    FOR_MY (n, neurons) {
      const int across = n % columns - winner % columns;
      const int down = n / columns - winner / columns;
      const Real g2 = (Real)(across * across + down * down);
      move_towards(x, w + n * dims, dims,
          pull * exp(-g2 / (2 * sigma * sigma)));
    }
  }
  team_share(w, neurons, dims);
}
