#include "core/learning/linear/best_fit.h"

#include "core/learning/linear/rules.h"

#include <Eigen/Cholesky>

namespace neurarium {

std::optional<double> best_linear_error(const Job& job) {
    const Dataset& data = *job.data;
    const int inputs = data.features;
    const int neurons = neurons_for(data);
    if (1.0 * inputs * (inputs + 2 * neurons) * (data.rows + inputs) > 1e10)
        return std::nullopt;

    // The sums of products of inputs and targets. With a bias, only their distances from their means matter.
    using Floats = Eigen::Map<const Eigen::MatrixXf>;
    const std::vector<float> all_targets = linear_targets(data);
    const Floats patterns(data.values.data(), inputs, data.rows);
    const Floats targets(all_targets.data(), neurons, data.rows);
    Eigen::VectorXd input_shift = -patterns.cast<double>().rowwise().mean();
    Eigen::VectorXd target_shift = -targets.cast<double>().rowwise().mean();
    if (!job.linear().bias) {
        for (int input = 0; input < inputs; ++input)
            input_shift[input] = data.origin_of(input);
        target_shift.setZero();
    }
    Eigen::MatrixXd products = Eigen::MatrixXd::Zero(inputs, inputs);
    Eigen::MatrixXd with_targets = Eigen::MatrixXd::Zero(inputs, neurons);
    double squares = 0;
    for (int first = 0; first < data.rows; first += 256) {
        const int count = std::min(256, data.rows - first);
        const Eigen::MatrixXd x = patterns.middleCols(first, count).cast<double>().colwise() + input_shift;
        const Eigen::MatrixXd t = targets.middleCols(first, count).cast<double>().colwise() + target_shift;
        products.selfadjointView<Eigen::Lower>().rankUpdate(x);
        with_targets.noalias() += x * t.transpose();
        squares += t.squaredNorm();
    }
    // A column that others add up to, as one-hot features do, then gains nothing from its rounding.
    products.diagonal() = products.diagonal() * (1 + 1e-9) + Eigen::VectorXd::Constant(inputs, 1e-100);
    const double explained = products.llt().solve(with_targets).cwiseProduct(with_targets).sum();
    return std::max(squares - explained, 0.0) / 2 / data.rows;
}

} // namespace neurarium
