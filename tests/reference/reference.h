// The one deliberate second copy of each algorithm: plain textbook loops in double, which share no code with the
// kernels.
#pragma once

#include <map>
#include <vector>

namespace neurarium::reference {

using Vector = std::vector<double>;
using Table = std::vector<Vector>;

double total(const Vector& numbers);

/// A neuron is its weights and then its bias.
double sum_of(const Vector& neuron, const Vector& x);

struct LinearRule {
    bool perceptron = false;
    double rate = 0;
    double margin = 0;
    double momentum = 0;
    bool bias = true;
};

/// One update from a batch of patterns.
void linear_step(Table& neurons, Table& velocity, const Table& patterns, const Table& targets, const LinearRule& rule);

double squared_distance(const Vector& a, const Vector& b);
/// The neurons from the nearest to the furthest, ties by index.
std::vector<int> by_rank(const Table& neurons, const Vector& x);

using Edges = std::map<std::pair<int, int>, int>; ///< the age of each
void online_gas_step(Table& neurons, Edges& edges, const Vector& x, double reach, double pull, double life);
void batch_gas_step(Table& neurons, const Table& points, double reach);

} // namespace neurarium::reference
