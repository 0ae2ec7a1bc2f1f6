// A growing gas loses the neurons that it has no use for.
//
//     no edge, or max error > ratio · utility
//
// The last neuron takes the place of one that goes.

HELPER void drop_loners(Growing gas) {
  const int most = gas.most;
  for (int n = *gas.living - 1; n >= 0; --n) {
    int edges = 0;
    for (int m = 0; m < *gas.living; ++m)
      edges += gas.ages[n * most + m] >= 0;
    if (edges > 0 || *gas.living <= 2)
      continue;
    const int last = --*gas.living;
    for (int m = 0; m < last; ++m) {
      const int age = gas.ages[last * most + m];
      set_age(gas.ages, most, n, m, age);
      set_age(gas.ages, most, last, m, -1);
    }
    for (int d = 0; d < gas.dims; ++d)
      gas.w[n * gas.dims + d] = gas.w[last * gas.dims + d];
    gas.errors[n] = gas.errors[last];
    gas.uses[n] = gas.uses[last];
  }
}

HELPER void drop_useless(Growing gas, Real ratio) {
  const int worst = foremost(gas.errors, *gas.living, 1);
  const int idlest = foremost(gas.uses, *gas.living, -1);
  if (ratio == 0 || *gas.living <= 2 ||
      gas.errors[worst] <= ratio * gas.uses[idlest])
    return;
  for (int n = 0; n < *gas.living; ++n)
    set_age(gas.ages, gas.most, idlest, n, -1);
  drop_loners(gas);
}
