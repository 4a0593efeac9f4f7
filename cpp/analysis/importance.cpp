#include "analysis/importance.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/size.hpp"
#include "core/statistics.hpp"

namespace icecurves {

ICECURVES_SMALL
ImportanceSink::ImportanceSink(const MeanSink& blank, const Vector& shares, Index outputs)
    : MeanSink(blank),
      shares_(shares),
      moved_(shares.size()),
      reference_(outputs, shares.size()),
      sums_(Matrix::Zero(outputs, shares.size())),
      squares_(sums_),
      levelSquares_(Vector::Zero(outputs)) {
  // A grid of categories that no row has: the steps count alike.
  if (shares_.sum() == 0) shares_.setConstant(1.0 / static_cast<double>(shares_.size()));
}

void ImportanceSink::add(Index /*row*/, const Curve& curve, double weight) {
  const Index outputs = sums_.rows();
  const Index steps = shares_.size();
  for (Index output = 0; output < outputs; ++output) {
    // Measured from its first value, a flat curve is exactly 0.
    const double start = curve[output];
    for (Index step = 0; step < steps; ++step)
      moved_[step] = curve[step * outputs + output] - start;
    const double level = (moved_ * shares_).sum();
    const double variance = ((moved_ - level).square() * shares_).sum();
    largest_ = std::max(largest_, std::abs(start) + std::abs(level));
    deviations_ += weight * std::sqrt(variance);
    levelSquares_[output] += weight * (variance + (start + level) * (start + level));

    const double mean = moved_.mean();
    if (!started_) reference_.row(output) = moved_.transpose() - mean;
    const double* const moved = moved_.data();
    const double* const reference = &reference_(output, 0);
    double* __restrict const sums = &sums_(output, 0);
    double* __restrict const squares = &squares_(output, 0);
    for (Index step = 0; step < steps; ++step) {
      const double offset = moved[step] - mean - reference[step];
      sums[step] += weight * offset;
      squares[step] += weight * (offset * offset);
    }
  }
  started_ = true;
}

ICECURVES_SMALL
double ImportanceSink::importance() const {
  if (largest_ > 0 && largest_ * largest_ < kLeastSquare) refuseTinyPredictions();
  return withinRange(deviations_ / totalWeight());
}

ICECURVES_SMALL
double ImportanceSink::heterogeneity() const {
  const Matrix variances = squares_ / totalWeight() - (sums_ / totalWeight()).square();
  double total = 0;
  for (Index output = 0; output < variances.rows(); ++output) {
    const double variance = (variances.row(output).transpose() * shares_).sum();
    if (variance >= roundingVariance(withinRange(levelSquares_[output] / totalWeight())))
      total += variance;
  }
  return total;
}

}  // namespace icecurves
