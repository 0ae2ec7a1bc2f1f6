// In a batch, every miss is found before any weight moves.
//
//     ADALINE: δ = sum − t
//     perceptron: δ = −t if t · sum ≤ margin, else 0
//
// Teams share out the patterns (Loop Divide), and a team's
// workers the neurons (Net Divide). descent.h follows.

KERNEL void plain_misses(TEAM LayerPlan plan,
    GLOBAL const Real* patterns, GLOBAL const int* order,
    GLOBAL const Real* weights, GLOBAL Real* deltas) {
  const int inputs = plan.inputs, neurons = plan.neurons;
  FOR_OUR (p, plan.count) {
    GLOBAL const Real* x = patterns + order[p] * plan.row;
    GLOBAL const Real* t = x + inputs;
    GLOBAL Real* delta = deltas + p * neurons;
    FOR_MY (n, neurons) {
      GLOBAL const Real* w = weights + n * (inputs + 1);
      Real sum = w[inputs];
      for (int i = 0; i < inputs; ++i)
        sum += w[i] * x[i];
      if (plan.perceptron)
        delta[n] = t[n] * sum <= plan.margin ? -t[n] : 0;
      else
        delta[n] = sum - t[n];
    }
    team_share(delta, neurons, 1);
  }
  publish(deltas, plan.count, neurons);
}
