// The perceptron and ADALINE learn from each miss.
//
//     w += rate · miss · x
//     ADALINE: miss = t − sum
//     perceptron: miss = t if t · sum ≤ margin, else 0
//
// Workers share out the neurons, and meet once a pattern to
// learn its error (Net Divide). A pattern's row is its
// inputs x, and then its targets t.

KERNEL void plain_learn(TEAM LayerPlan plan,
    GLOBAL const Real* patterns, GLOBAL const int* order,
    GLOBAL Real* weights, GLOBAL Real* scratch,
    GLOBAL Real* errors) {
  const int inputs = plan.inputs, neurons = plan.neurons;
  for (int p = 0; p < plan.count; ++p) {
    GLOBAL const Real* x = patterns + order[p] * plan.row;
    GLOBAL const Real* t = x + inputs;
    GLOBAL Real* miss = scratch + p * neurons;
    FOR_MY (n, neurons) {
      GLOBAL Real* w = weights + n * (inputs + 1);
      Real sum = w[inputs];
      for (int i = 0; i < inputs; ++i)
        sum += w[i] * x[i];
      if (plan.perceptron)
        miss[n] = t[n] * sum <= plan.margin ? t[n] : 0;
      else
        miss[n] = t[n] - sum;
      const Real change = plan.rate * miss[n];
      for (int i = 0; i < inputs; ++i)
        w[i] += change * x[i];
      w[inputs] += change * plan.bias;
    }
    team_share(miss, neurons, 1);
    ONCE {
      errors[p] = 0;
      for (int n = 0; n < neurons; ++n)
        errors[p] += miss[n] * miss[n] / 2;
    }
  }
  team_share(weights, neurons, inputs + 1);
}
