// Online neural gas: every neuron moves by its rank k.
//
//     w += ε · exp(−k / λ) · (x − w)
//
// Workers share out the neurons, and meet once a point to
// see all the gaps (Net Divide). `schedule` has λ, ε and
// the edges' life for each step.

KERNEL void plain_gas(TEAM PlainGasPlan plan,
    GLOBAL const Real* points, GLOBAL const int* order,
    GLOBAL const Real* schedule, GLOBAL Real* w,
    GLOBAL Real* scratch, GLOBAL int* ages) {
  const int neurons = plan.neurons, dims = plan.dims;
  for (int p = 0; p < plan.count; ++p) {
    GLOBAL const Real* x = points + order[p] * dims;
    GLOBAL Real* gaps = scratch + p * neurons;
    const Real reach = schedule[3 * p];
    const Real pull = schedule[3 * p + 1];
    const Real life = schedule[3 * p + 2];
    FOR_MY (n, neurons)
      gaps[n] = squared_gap(x, w + n * dims, dims);
    team_share(gaps, neurons, 1);
    FOR_MY (n, neurons) {
      const Real k = (Real)rank_of(n, gaps, neurons);
      const Real share = pull * exp(-k / reach);
      if (share > 1e-9f)
        move_towards(x, w + n * dims, dims, share);
    }
    ONCE {
      const int winner = nearest_of(gaps, neurons, -1);
      if (plan.edges)
        renew_edges(ages, neurons, winner,
            nearest_of(gaps, neurons, winner), life);
    }
  }
  team_share(w, neurons, dims);
}
