// The values of B-splines between the points of a grid.
#pragma once

#include <cstdint>

#include "core/shape.h"

namespace nd::kernels {

inline constexpr int kMostSplineOrder = 5;

// How the grid goes on beyond its ends. These are the modes of scipy.ndimage.
enum class Extension : std::uint8_t { Reflect, Mirror, Nearest, Wrap, GridWrap, Constant, GridConstant };

struct Splines {
  const double* coefficients;  // Contiguous, as [count, ...shape], and not empty.
  Index count;
  Shape shape;
  int order;
  Extension extension;
  double outside;
};

// `coordinates` is [axes, points], and `values` is [splines.count, points]. A coordinate that is NaN gives `outside`.
void evaluateSplines(const Splines& splines, const double* coordinates, Index points, double* values);

}  // namespace nd::kernels
