// The forward pass, a layer at a time.
//
//     y = f(w · x + b)
//
// Teams share out a batch's patterns (Loop Divide), and a
// team's workers the neurons (Net Divide). Each layer's
// outputs are the next one's inputs.

KERNEL void plain_forward(TEAM LayerPlan plan,
    GLOBAL const Real* lower, GLOBAL const int* order,
    GLOBAL const Real* weights, GLOBAL Real* outputs) {
  const int inputs = plan.inputs, neurons = plan.neurons;
  FOR_OUR (p, plan.count) {
    GLOBAL const Real* x = lower + order[p] * plan.row;
    GLOBAL Real* y = outputs + p * neurons;
    FOR_MY (n, neurons) {
      GLOBAL const Real* w = weights + n * (inputs + 1);
      Real sum = w[inputs];
      for (int i = 0; i < inputs; ++i)
        sum += w[i] * x[i];
      y[n] = activated(plan.activation, sum);
    }
    team_share(y, neurons, 1);
  }
  publish(outputs, plan.count, neurons);
}
