// The slopes of the CNN's cross-entropy, for a batch.
//
//     δ = softmax(score) − target
//     blame of a cell = Σ δ · w if it fired, else 0
//
// Workers share out the images, and then the parameters:
// 250 taps of filters, followed by 40,000 weights.

KERNEL void plain_cnn_deltas(TEAM PlainCnnPlan plan,
    GLOBAL const double* scores, GLOBAL const int* labels,
    GLOBAL double* deltas) {
  FOR_MY (p, plan.count) {
    GLOBAL const double* score = scores + p * 10;
    for (int o = 0; o < plan.classes; ++o) {
      double total = 0;
      for (int rival = 0; rival < plan.classes; ++rival)
        total += exp(score[rival] - score[o]);
      deltas[p * 10 + o] = 1 / total - (o == labels[p]);
    }
  }
  team_share(deltas, plan.count, 10);
}

KERNEL void plain_cnn_slopes(TEAM PlainCnnPlan plan,
    GLOBAL const double* images, GLOBAL const int* order,
    GLOBAL const double* w, GLOBAL const double* cells,
    GLOBAL const double* deltas, GLOBAL double* slopes) {
  FOR_MY (t, 250) {
    double sum = 0;
    for (int p = 0; p < plan.count; ++p) {
      GLOBAL const double* x = images + order[p] * 10000;
      for (int i = 0; i < 400; ++i) {
        const int c = t / 25 * 400 + i;
        double blame = 0;
        for (int o = 0; o < plan.classes; ++o)
          blame += deltas[p * 10 + o] * w[o * 4000 + c];
        if (cells[p * 4000 + c] > 0)
          sum += blame * x[pixel_under(c, t % 25)];
      }
    }
    slopes[t] = sum / plan.count;
  }
  FOR_MY (i, plan.classes * 4000) {
    const int o = i / 4000, c = i % 4000;
    double sum = 0;
    for (int p = 0; p < plan.count; ++p)
      sum += deltas[p * 10 + o] * relu(cells[p * 4000 + c]);
    slopes[250 + i] = sum / plan.count;
  }
  team_share(slopes, 250, 1);
  team_share(slopes + 250, plan.classes * 4000, 1);
}
