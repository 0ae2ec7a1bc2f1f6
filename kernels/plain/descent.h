// Gradient descent: a layer steps down its mean slope.
//
//     v = momentum · v + mean(δ · x) + penalties
//     w −= rate · v
//
// Workers share out the neurons. A bias is a weight whose
// input is 1, and pays no penalty.

KERNEL void plain_descend(TEAM LayerPlan plan,
    GLOBAL const Real* lower, GLOBAL const int* order,
    GLOBAL const Real* deltas, GLOBAL Real* velocity,
    GLOBAL Real* weights) {
  const int inputs = plan.inputs, neurons = plan.neurons;
  FOR_MY (n, neurons) {
    GLOBAL Real* w = weights + n * (inputs + 1);
    GLOBAL Real* v = velocity + n * (inputs + 1);
    for (int i = 0; i < inputs; ++i) {
      v[i] = plan.momentum * v[i] + plan.l2 * w[i];
      if (w[i] != 0)
        v[i] += w[i] > 0 ? plan.l1 : -plan.l1;
    }
    v[inputs] *= plan.momentum;
    for (int p = 0; p < plan.count; ++p) {
      GLOBAL const Real* x = lower + order[p] * plan.row;
      const Real delta = deltas[p * neurons + n];
      const Real share = delta / (Real)plan.count;
      for (int i = 0; i < inputs; ++i)
        v[i] += share * x[i];
      v[inputs] += share * plan.bias;
    }
    for (int i = 0; i <= inputs; ++i)
      w[i] -= plan.rate * v[i];
  }
  team_share(velocity, neurons, inputs + 1);
  team_share(weights, neurons, inputs + 1);
}
