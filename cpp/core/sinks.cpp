#include "core/sinks.hpp"

#include "core/errors.hpp"
#include "core/statistics.hpp"

namespace icecurves {

void CurveSink::take(Index firstRow, const MatrixView& curves) {
  write_({curves.data(), static_cast<std::size_t>(curves.size())}, firstRow * curves.cols());
}

MeanSink::MeanSink(const Vector& weights)
    : weights_(std::make_shared<const Vector>(scaledWeights(weights))) {}

void MeanSink::take(Index firstRow, const MatrixView& curves) {
  if (sum_.size() == 0) sum_.setZero(curves.cols());
  for (Index i = 0; i < curves.rows(); ++i) {
    const Curve curve(curves.row(i).data(), curves.cols());
    if (!allFinite(curve)) continue;
    const double weight = (*weights_)[firstRow + i];
    sum_ += weight * curve;
    totalWeight_ += weight;
    add(firstRow + i, curve, weight);
  }
}

Vector MeanSink::mean() const {
  if (totalWeight_ == 0) {
    throw ValueError(
        "There is no mean: every curve has a prediction that is NaN or infinite, or a weight of 0. "
        "Choose a grid and rows on which the model gives finite numbers.");
  }
  withinRange((sum_ * 0).sum());
  return sum_ / totalWeight_;
}

}  // namespace icecurves
