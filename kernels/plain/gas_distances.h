// What every gas method asks of a point x and a neuron w.
//
//     gap = |x − w|²
//     rank = how many neurons have a smaller gap
//
// Of two neurons with the same gap, the first is nearer.

HELPER Real squared_gap(
    GLOBAL const Real* x, GLOBAL const Real* w, int dims) {
  Real sum = 0;
  for (int d = 0; d < dims; ++d)
    sum += (x[d] - w[d]) * (x[d] - w[d]);
  return sum;
}

HELPER int rank_of(
    int n, GLOBAL const Real* gaps, int neurons) {
  int rank = 0;
  for (int m = 0; m < n; ++m)
    rank += gaps[m] <= gaps[n];
  for (int m = n + 1; m < neurons; ++m)
    rank += gaps[m] < gaps[n];
  return rank;
}

/// The nearest neuron but `except`, which may be −1.
HELPER int nearest_of(
    GLOBAL const Real* gaps, int neurons, int except) {
  int best = except == 0 ? 1 : 0;
  for (int n = 0; n < neurons; ++n)
    if (n != except && gaps[n] < gaps[best])
      best = n;
  return best;
}

HELPER void move_towards(GLOBAL const Real* x,
    GLOBAL Real* w, int dims, Real share) {
  for (int d = 0; d < dims; ++d)
    w[d] += share * (x[d] - w[d]);
}
