// The CNN's step down its slopes.
//
//     v = momentum · v + slope + l2 · w
//     w −= rate · v
//
// Workers share out the parameters. With `edges_only`, a
// filter's slopes lose their mean, so that its sum stays.

KERNEL void plain_cnn_descend(TEAM PlainCnnPlan plan,
    GLOBAL const double* slopes, GLOBAL double* velocity,
    GLOBAL double* filters, GLOBAL double* w) {
  FOR_MY (t, 250) {
    double slope = slopes[t] + plan.l2 * filters[t];
    for (int i = 0; i < 25 && plan.edges_only; ++i)
      slope -= slopes[t / 25 * 25 + i] / 25;
    velocity[t] = plan.momentum * velocity[t] + slope;
    filters[t] -= plan.rate * velocity[t];
  }
  GLOBAL double* v = velocity + 250;
  FOR_MY (i, 40000) {
    const double slope = slopes[250 + i] + plan.l2 * w[i];
    v[i] = plan.momentum * v[i] + slope;
    w[i] -= plan.rate * v[i];
  }
  team_share(velocity, 250, 1);
  team_share(v, 40000, 1);
  team_share(filters, 250, 1);
  team_share(w, 40000, 1);
}
