#include "tests/reference/reference.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace neurarium::reference {

double total(const Vector& numbers) {
    double sum = 0;
    for (const double number : numbers)
        sum += number;
    return sum;
}

double sum_of(const Vector& neuron, const Vector& x) {
    return std::inner_product(x.begin(), x.end(), neuron.begin(), neuron.back());
}

void linear_step(Table& neurons, Table& velocity, const Table& patterns, const Table& targets, const LinearRule& rule) {
    for (std::size_t n = 0; n < neurons.size(); ++n) {
        Vector change(neurons[n].size());
        for (std::size_t p = 0; p < patterns.size(); ++p) {
            const double sum = sum_of(neurons[n], patterns[p]);
            const double target = targets[p][n];
            const double miss = !rule.perceptron ? target - sum : target * sum <= rule.margin ? target : 0;
            for (std::size_t i = 0; i < patterns[p].size(); ++i)
                change[i] += miss * patterns[p][i];
            change.back() += rule.bias ? miss : 0;
        }
        for (std::size_t i = 0; i < change.size(); ++i) {
            velocity[n][i] = rule.momentum * velocity[n][i] + change[i] / static_cast<double>(patterns.size());
            neurons[n][i] += rule.rate * velocity[n][i];
        }
    }
}

double squared_distance(const Vector& a, const Vector& b) {
    double sum = 0;
    for (std::size_t d = 0; d < a.size(); ++d)
        sum += (a[d] - b[d]) * (a[d] - b[d]);
    return sum;
}

std::vector<int> by_rank(const Table& neurons, const Vector& x) {
    Vector distances;
    for (const Vector& neuron : neurons)
        distances.push_back(squared_distance(neuron, x));
    std::vector<int> order(neurons.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return distances[a] < distances[b]; });
    return order;
}

void online_gas_step(Table& neurons, Edges& edges, const Vector& x, double reach, double pull, double life) {
    const std::vector<int> order = by_rank(neurons, x);
    for (std::size_t rank = 0; rank < order.size(); ++rank)
        for (std::size_t d = 0; d < x.size(); ++d)
            neurons[order[rank]][d] +=
                pull * std::exp(-static_cast<double>(rank) / reach) * (x[d] - neurons[order[rank]][d]);
    if (order.size() < 2)
        return;
    const auto of_winner = [&](std::pair<int, int> ends) { return ends.first == order[0] || ends.second == order[0]; };
    for (auto& [ends, age] : edges)
        age += of_winner(ends) ? 1 : 0;
    edges[std::minmax(order[0], order[1])] = 0;
    std::erase_if(edges, [&](const auto& edge) { return of_winner(edge.first) && edge.second > life; });
}

void batch_gas_step(Table& neurons, const Table& points, double reach) {
    Table ranks(neurons.size(), Vector(points.size()));
    for (std::size_t p = 0; p < points.size(); ++p) {
        const std::vector<int> order = by_rank(neurons, points[p]);
        for (std::size_t rank = 0; rank < order.size(); ++rank)
            ranks[order[rank]][p] = static_cast<double>(rank);
    }
    for (std::size_t n = 0; n < neurons.size(); ++n) {
        const double best = *std::min_element(ranks[n].begin(), ranks[n].end()); // a common factor, against underflow
        Vector sum(neurons[n].size());
        double weight = 0;
        for (std::size_t p = 0; p < points.size(); ++p) {
            const double h = std::exp((best - ranks[n][p]) / reach);
            weight += h;
            for (std::size_t d = 0; d < sum.size(); ++d)
                sum[d] += h * points[p][d];
        }
        for (std::size_t d = 0; d < sum.size(); ++d)
            neurons[n][d] = sum[d] / weight;
    }
}

} // namespace neurarium::reference
