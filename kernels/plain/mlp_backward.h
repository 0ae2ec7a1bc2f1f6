// The backward pass: blame flows back along the weights.
//
//     δ below = y′ · Σ δ · w
//
// Teams share out a batch's patterns (Loop Divide), and a
// team's workers the neurons below (Net Divide).

KERNEL void plain_backward(TEAM LayerPlan plan,
    GLOBAL const Real* weights, GLOBAL const Real* deltas,
    GLOBAL const Real* lower, GLOBAL Real* lower_deltas) {
  const int inputs = plan.inputs, neurons = plan.neurons;
  FOR_OUR (p, plan.count) {
    GLOBAL const Real* delta = deltas + p * neurons;
    GLOBAL const Real* y = lower + p * inputs;
    GLOBAL Real* blame = lower_deltas + p * inputs;
    FOR_MY (i, inputs) {
      Real sum = 0;
      for (int n = 0; n < neurons; ++n)
        sum += delta[n] * weights[n * (inputs + 1) + i];
      blame[i] = derivative(plan.activation, y[i]) * sum;
    }
    team_share(blame, inputs, 1);
  }
  publish(lower_deltas, plan.count, inputs);
}
