// Where a sweep's curves go.
#pragma once

#include <cmath>
#include <functional>
#include <memory>
#include <span>

#include "core/arrays.hpp"

namespace icecurves {

class Sink {
 public:
  virtual ~Sink() = default;

  /// Takes whole curves, one in each row of `curves`, in (step, output) order. They come once
  /// each and in order, so nothing that a sink computes depends on how they were batched.
  virtual void take(Index firstRow, const MatrixView& curves) = 0;
};

/// Faster than Eigen's allFinite, which is not vectorised for early exit's sake.
template <class Array>
bool allFinite(const Array& values) {
  return (values * 0.0).sum() == 0;
}

/// Keeps every curve, in memory that need not be the WebAssembly heap.
class CurveSink final : public Sink {
 public:
  using Writer = std::function<void(std::span<const double> values, Index offset)>;

  explicit CurveSink(Writer write) : write_(std::move(write)) {}
  void take(Index firstRow, const MatrixView& curves) override;

 private:
  Writer write_;
};

/// Keeps the weighted mean curve. A curve that is not finite throughout is left out whole.
class MeanSink : public Sink {
 public:
  /// One weight for each row. Copies of the sink share them.
  explicit MeanSink(const Vector& weights);

  void take(Index firstRow, const MatrixView& curves) final;
  Vector mean() const;

 protected:
  using Curve = Eigen::Map<const Vector>;

  /// Lets a derived sink keep more about each curve that counts.
  virtual void add(Index /*row*/, const Curve& /*curve*/, double /*weight*/) {}
  double totalWeight() const { return totalWeight_; }

 private:
  std::shared_ptr<const Vector> weights_;
  Vector sum_;
  double totalWeight_ = 0;
};

}  // namespace icecurves
