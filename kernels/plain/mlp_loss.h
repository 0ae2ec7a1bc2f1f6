// The loss E of each pattern, and its slope δ by each sum.
//
//     squared: E = ½ Σ (y − t)², δ = (y − t) · y′
//     cross-entropy: E = −Σ t · ln y, δ = y − t
//
// Teams share out the patterns, each of whose rows ends in
// its targets t.

HELPER void softmax(GLOBAL Real* y, int neurons) {
  Real top = y[0], total = 0;
  for (int n = 1; n < neurons; ++n)
    top = y[n] > top ? y[n] : top; // against overflow
  for (int n = 0; n < neurons; ++n) {
    y[n] = exp(y[n] - top);
    total += y[n];
  }
  for (int n = 0; n < neurons; ++n)
    y[n] /= total;
}

KERNEL void plain_loss(TEAM LayerPlan plan,
    GLOBAL const Real* patterns, GLOBAL const int* order,
    GLOBAL Real* outputs, GLOBAL Real* deltas,
    GLOBAL Real* losses) {
  const int neurons = plan.neurons;
  const Real tiny = 1e-30f; // keeps ln 0 finite
  FOR_OUR (p, plan.count) {
    GLOBAL const Real* t =
        patterns + (order[p] + 1) * plan.row - neurons;
    GLOBAL Real* y = outputs + p * neurons;
    GLOBAL Real* delta = deltas + p * neurons;
    if (plan.activation == is_softmax)
      softmax(y, neurons);
    losses[p] = 0;
    for (int n = 0; n < neurons; ++n) {
      delta[n] = y[n] - t[n];
      if (plan.cross_entropy) {
        losses[p] -= t[n] * log(y[n] + tiny);
      } else {
        losses[p] += delta[n] * delta[n] / 2;
        delta[n] *= derivative(plan.activation, y[n]);
      }
    }
    if (plan.cross_entropy && neurons == 1) // "no" counts
      losses[p] -= (1 - t[0]) * log(1 - y[0] + tiny);
  }
  publish(deltas, plan.count, neurons);
  publish(losses, plan.count, 1);
}
