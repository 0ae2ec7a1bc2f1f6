// The CNN: ten 5 × 5 filters step over a 100 × 100 image,
// which gives ten maps of 20 × 20 cells.
//
//     cell = filter · patch
//     score = Σ w · max(cell, 0)
//
// Teams share out the images (Loop Divide), and a team's
// workers the cells and then the scores (Net Divide).

/// The pixel that lies under tap t for cell c.
HELPER int pixel_under(int c, int t) {
  const int row = c % 400 / 20, column = c % 20;
  return (5 * row + t / 5) * 100 + 5 * column + t % 5;
}

HELPER double relu(double sum) {
  return sum > 0 ? sum : 0;
}

KERNEL void plain_cnn(TEAM PlainCnnPlan plan,
    GLOBAL const double* images, GLOBAL const int* order,
    GLOBAL const double* filters, GLOBAL const double* w,
    GLOBAL double* scratch, GLOBAL double* scores) {
  FOR_OUR (p, plan.count) {
    GLOBAL const double* x = images + order[p] * 10000;
    GLOBAL double* cells = scratch + p * 4000;
    FOR_MY (c, 4000) {
      GLOBAL const double* filter = filters + c / 400 * 25;
      GLOBAL const double* patch = x + pixel_under(c, 0);
      double sum = 0;
      for (int i = 0; i < 5; ++i)
        for (int j = 0; j < 5; ++j)
          sum += filter[i * 5 + j] * patch[i * 100 + j];
      cells[c] = sum;
    }
    team_share(cells, 4000, 1);
    FOR_MY (o, 10) {
      double sum = 0;
      for (int c = 0; c < 4000; ++c)
        sum += w[o * 4000 + c] * relu(cells[c]);
      scores[p * 10 + o] = sum;
    }
    team_share(scores + p * 10, 10, 1);
  }
  publish(scores, plan.count, 10);
}
