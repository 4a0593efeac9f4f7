// Derivative ICE: the slope of a local quadratic least-squares fit in the real x.
#pragma once

#include <vector>

#include "analysis/transforms.hpp"

namespace icecurves::analysis {

struct SlopeOptions {
  /// The points of each fit. At the ends of the grid the window shifts inwards.
  Index window = 3;
  /// Whether the grid holds both sides of a tree model's jumps. Each such pair then counts as one
  /// point halfway up its jump: the slope across it would only measure the spacing of floats.
  bool pairedGrid = false;
};

/// The grid may be unsorted and repeat values. Steps that are not finite have no slope and are
/// left out of the new curves. Throws a ValueError if fewer than two distinct points remain, or if
/// their distances overflow.
class Slopes final : public Transform {
 public:
  /// `ownValues` holds each row's own x, where its observed slope is read off the new curve.
  Slopes(const CurveShape& shape, double rounding, const Vector& grid, Vector ownValues,
         const SlopeOptions& options);

  double rounding() const override { return Transform::rounding() * noiseGain_; }

 private:
  /// The steps that count as one point of the grid.
  struct Knot {
    double x = 0;
    Index lowStep = -1;
    Index highStep = -1;
    /// Its place in the new curves.
    Index output = 0;
  };

  /// A slope is the sum of its terms: factor * (value at `offset` - value at the step itself).
  struct Term {
    Index offset;
    double factor;
  };

  struct Stencil {
    Index ownOffset;
    std::size_t termsEnd;
  };

  void findKnots(const Vector& grid, bool paired);
  Index knotAtOrBelow(double x) const;
  void addStencil(Index step, Index knot, Index window);
  void readOff(double x, const double* slopes, double* observed) const;
  MatrixView change(Index firstRow, MatrixSpan curves, MatrixSpan observed) override;

  Vector ownValues_;
  double highest_ = 0;
  std::vector<Knot> knots_;
  std::vector<Term> terms_;
  std::vector<Stencil> stencils_;
  double noiseGain_ = 0;
  Matrix slopes_;
};

}  // namespace icecurves::analysis
