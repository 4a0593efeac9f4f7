// How much a feature's curves move, and how far they are from parallel.
#pragma once

#include "core/arrays.hpp"
#include "core/sinks.hpp"
#include "core/statistics.hpp"

namespace icecurves {

class ImportanceSink final : public MeanSink {
 public:
  /// Starts as a copy of `blank`. `shares` is the share of the data near each step.
  ImportanceSink(const MeanSink& blank, const Vector& shares, Index outputs);

  /// The mean over rows of each curve's standard deviation, summed over outputs.
  double importance() const;

  /// The variance across mean-centred curves, averaged over steps and summed over outputs.
  double heterogeneity() const;

 private:
  void add(Index row, const Curve& curve, double weight) override;

  Vector shares_;
  Vector moved_;
  double deviations_ = 0;
  double largest_ = 0;  ///< About the size of the largest prediction.

  // One row for each output. Centred curves are measured from the first of them, so that what
  // they have in common does not drown their differences.
  Matrix reference_;
  Matrix sums_;
  Matrix squares_;
  Vector levelSquares_;
  bool started_ = false;
};

}  // namespace icecurves
