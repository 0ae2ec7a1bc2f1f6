// Thinking: the strongest neuron names the class.
//
//     sum = w · x + b
//
// Teams share out the patterns (Loop Divide), and a team's
// workers the neurons (Net Divide). A neuron's row is its
// weights, and then its bias.

KERNEL void plain_think(TEAM LayerPlan plan,
    GLOBAL const Real* patterns, GLOBAL const Real* weights,
    GLOBAL Real* scratch, GLOBAL int* best) {
  const int inputs = plan.inputs, neurons = plan.neurons;
  patterns += plan.first * inputs;
  FOR_OUR (p, plan.count) {
    GLOBAL const Real* x = patterns + p * inputs;
    GLOBAL Real* sums = scratch + p * neurons;
    FOR_MY (n, neurons) {
      GLOBAL const Real* w = weights + n * (inputs + 1);
      Real sum = w[inputs];
      for (int i = 0; i < inputs; ++i)
        sum += w[i] * x[i];
      sums[n] = sum;
    }
    team_share(sums, neurons, 1);
    ONCE {
      int winner = 0;
      for (int n = 1; n < neurons; ++n)
        if (sums[n] > sums[winner])
          winner = n;
      best[p] = winner;
    }
  }
  publish(best, plan.count, 1);
}
