// The shapes of curves as points in a few dimensions, which clusters and regions then work on.
#pragma once

#include <cmath>
#include <span>

#include "analysis/curves.hpp"

namespace icecurves::analysis {

/// Enough for the few ways in which a model's curves differ; exact for curves of no more values.
inline constexpr Index kShapeDimensions = 16;

using Point = Eigen::Array<double, 1, kShapeDimensions>;
using Points = Eigen::Array<double, Eigen::Dynamic, kShapeDimensions, Eigen::RowMajor>;

/// Which part of the curves counts, and how much.
struct ShapeOptions {
  Indices classes;
  /// One for each curve.
  Vector weights;
  /// One for each step, summing to 1.
  Vector stepShares;
  /// The variance that rounding is known to have left in the curves.
  double rounding = 0;
};

/// Mean-centred curves along their principal axes, around the mean shape. The squared distance of
/// two points is the mean squared difference of their curves, summed over outputs.
struct Shapes {
  Points points;
  /// Each point's squared distance along all the axes that were dropped.
  Vector remainder;
  /// The variance that rounding alone gives each curve; NaN for a curve that is not finite.
  Vector rounding;
  /// 0 for a curve that is not finite.
  Vector weights;

  bool isFinite(Index row) const { return !std::isnan(rounding[row]); }

  /// The weighted sum of these curves' squared distances from their own mean shape, or 0 if
  /// rounding explains it.
  double scatter(std::span<const int> rows) const;
};

inline Vector evenShares(Index steps) {
  return Vector::Constant(steps, 1 / static_cast<double>(steps));
}

/// Reads the curves twice. Throws a ValueError if none that has weight is finite, or if they are
/// too large or too small to square.
Shapes shapesOf(const Curves& curves, const ShapeOptions& options);

/// Writes the chosen outputs of `curve`, each less its mean, to `shape` in (step, class) order.
/// Returns their mean square, which is not finite if the curve is not.
double centredShape(const double* curve, Index classCount, const ShapeOptions& options,
                    double* shape);

}  // namespace icecurves::analysis
