// Batch neural gas: rank every neuron for every point, and
// then move them all at once.
//
//     w = Σ h · x / Σ h, with h = exp(−k / λ)
//
// Teams share out the points (Loop Divide), and a team's
// workers the neurons (Net Divide).

KERNEL void plain_ranks(TEAM PlainGasPlan plan,
    GLOBAL const Real* points, GLOBAL const Real* w,
    GLOBAL Real* scratch, GLOBAL int* ranks) {
  const int neurons = plan.neurons, dims = plan.dims;
  FOR_OUR (p, plan.count) {
    GLOBAL const Real* x = points + (plan.first + p) * dims;
    GLOBAL Real* gaps = scratch + p * neurons;
    FOR_MY (n, neurons)
      gaps[n] = squared_gap(x, w + n * dims, dims);
    team_share(gaps, neurons, 1);
    FOR_MY (n, neurons)
      ranks[p * neurons + n] = rank_of(n, gaps, neurons);
    team_share(ranks + p * neurons, neurons, 1);
  }
  publish(ranks, plan.count, neurons);
}

/// A far neuron's every h would underflow. So k counts from
/// its `best` rank, which leaves the quotient as it is.
KERNEL void plain_means(TEAM PlainGasPlan plan,
    GLOBAL const Real* points, GLOBAL const int* ranks,
    GLOBAL int* best, GLOBAL Real* totals,
    GLOBAL Real* means) {
  const int neurons = plan.neurons, dims = plan.dims;
  points += plan.first * dims;
  FOR_MY (n, neurons) {
    for (int p = 0; p < plan.count; ++p) {
      const int k = ranks[p * neurons + n];
      if (k < best[n]) {
        totals[n] *= exp((Real)(k - best[n]) / plan.reach);
        best[n] = k;
      }
      const Real h = exp((Real)(best[n] - k) / plan.reach);
      totals[n] += h;
      move_towards(points + p * dims, means + n * dims,
          dims, h / totals[n]); // a running mean
    }
  }
  team_share(means, neurons, dims);
}
