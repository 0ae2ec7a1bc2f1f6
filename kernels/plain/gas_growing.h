// Fritzke's growing gas: the winner a and its neighbours
// move, and a is joined to the runner-up b.
//
//     w += ε · (x − w)
//     error += gap(a), utility += gap(b) − gap(a)
//
// Workers share out the gaps (Net Divide). The rest touches
// few neurons, so it is done once.

KERNEL void plain_growing(TEAM PlainGasPlan plan,
    GLOBAL const Real* points, GLOBAL const int* order,
    GLOBAL Real* w, GLOBAL Real* gaps, GLOBAL int* ages,
    GLOBAL Real* errors, GLOBAL Real* uses,
    GLOBAL int* living) {
  const int most = plan.neurons, dims = plan.dims;
  const Growing gas = {
      most, dims, living, w, errors, uses, ages};
  for (int p = 0; p < plan.count; ++p) {
    GLOBAL const Real* x = points + order[p] * dims;
    FOR_MY (n, most)
      gaps[n] = squared_gap(x, w + n * dims, dims);
    team_share(gaps, most, 1);
    ONCE {
      const int a = nearest_of(gaps, *living, -1);
      errors[a] += gaps[a];
      move_towards(x, w + a * dims, dims, plan.pull);
      for (int n = 0; n < *living; ++n)
        if (ages[a * most + n] >= 0)
          move_towards(
              x, w + n * dims, dims, plan.neighbour_pull);
      if (*living > 1) {
        const int b = nearest_of(gaps, *living, a);
        uses[a] += gaps[b] - gaps[a];
        renew_edges(ages, most, a, b, plan.life);
      }
      drop_loners(gas);
      if ((plan.waited + p + 1) % plan.interval == 0) {
        drop_useless(gas, plan.utility_ratio);
        insert_midway(gas);
      }
      for (int n = 0; n < *living; ++n) {
        errors[n] *= plan.decay;
        uses[n] *= plan.decay;
      }
    }
    team_share(w, most, dims);
  }
}
