// What a neuron makes of its sum, and the slope of that.
//
//     sigmoid: y = 1 / (1 + exp(−sum)), y′ = y · (1 − y)
//     tanh: y′ = 1 − y²
//     ReLU: y = max(sum, 0)
//
// A softmax needs every sum, so mlp_loss.h works it out.

HELPER Real activated(int activation, Real sum) {
  if (activation == is_sigmoid)
    return 1 / (1 + exp(-sum));
  if (activation == is_tanh)
    return tanh(sum);
  if (activation == is_relu)
    return sum > 0 ? sum : 0;
  return sum;
}

HELPER Real derivative(int activation, Real y) {
  if (activation == is_sigmoid)
    return y * (1 - y);
  if (activation == is_tanh)
    return 1 - y * y;
  if (activation == is_relu)
    return y > 0 ? 1 : 0;
  return 1;
}
