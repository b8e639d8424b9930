#pragma once

#include <span>

namespace nd::kernels {

// Points joined by straight lines, and the values to the left and the right of them. There is at least one point.
struct Polyline {
  std::span<const double> xs;  // Rising.
  std::span<const double> ys;
  double left;
  double right;
};

void interpolate(const Polyline& line, std::span<const double> queries, std::span<double> results);

}  // namespace nd::kernels
