// A gas's edges, by competitive Hebbian learning.
//
//     age(winner, runner-up) = 0
//     age(winner, any other neighbour) += 1
//
// An edge dies once it is older than its life. `ages` has
// a row and a column for each neuron, and −1 for no edge.

HELPER void set_age(
    GLOBAL int* ages, int neurons, int a, int b, int age) {
  ages[a * neurons + b] = age;
  ages[b * neurons + a] = age;
}

HELPER void renew_edges(GLOBAL int* ages, int neurons,
    int winner, int runner_up, Real life) {
  for (int n = 0; n < neurons; ++n) {
    const int age = ages[winner * neurons + n] + 1;
    if (age > 0)
      set_age(ages, neurons, winner, n,
          (Real)age > life ? -1 : age);
  }
  set_age(ages, neurons, winner, runner_up, 0);
}
