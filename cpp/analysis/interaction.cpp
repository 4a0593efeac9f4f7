#include "analysis/interaction.hpp"

#include <algorithm>
#include <limits>

#include "core/density.hpp"
#include "core/statistics.hpp"

namespace icecurves {

InteractionSink::InteractionSink(const Vector& weights, const Indices& steps, Index outputs)
    : MeanSink(weights),
      steps_(steps),
      shares_(sharesOf(steps, weights, steps.maxCoeff() + 1)),
      counted_(Vector::Zero(steps.size())),
      predictions_(Matrix::Zero(steps.size(), outputs)),
      rest_(predictions_) {}

void InteractionSink::add(Index row, const Curve& curve, double weight) {
  const MatrixView points(curve.data(), shares_.size(), rest_.cols());
  counted_[row] = weight;
  predictions_.row(row) = points.row(steps_[row]);
  for (Index output = 0; output < rest_.cols(); ++output) {
    rest_(row, output) = (points.col(output) * shares_).sum();
  }
}

Matrix InteractionSink::dependence() const {
  const Vector means = mean();
  return MatrixView(means.data(), shares_.size(), rest_.cols())(steps_, Eigen::placeholders::all);
}

Vector InteractionSink::unexplainedShare(const Matrix& whole, const Matrix& parts) const {
  constexpr double kLeastUnit = std::numeric_limits<double>::min();
  const auto average = [&](const Vector& values) {
    return (values * counted_).sum() / totalWeight();
  };
  const auto variance = [&](const Vector& values) {
    return average((values - average(values)).square());
  };
  Vector shares = Vector::Zero(whole.cols());
  for (Index output = 0; output < whole.cols(); ++output) {
    // A share has no unit, so tiny predictions are scaled up before they are squared.
    const double unit = std::clamp(predictions_.col(output).abs().maxCoeff(), kLeastUnit, 1.0);
    const double unexplained = variance((whole.col(output) - parts.col(output)) / unit);
    const double total = variance(whole.col(output) / unit);
    const double meanSquare = average((predictions_.col(output) / unit).square());
    const double noise = roundingVariance(withinRange(meanSquare));
    withinRange(unexplained + total);
    if (unexplained > noise && total > noise) shares[output] = unexplained / total;
  }
  return shares;
}

Vector InteractionSink::withRest() const {
  return unexplainedShare(predictions_, dependence() + rest_);
}

Vector InteractionSink::between(const InteractionSink& first, const InteractionSink& second) const {
  return unexplainedShare(dependence(), first.dependence() + second.dependence());
}

}  // namespace icecurves
