#pragma once

#include <cmath>

#include "kernels/linalg/bands.h"
#include "kernels/simd.h"

namespace nd::kernels {

// A plane rotation.
struct Rotation {
  double cosine;
  double sine;
  double length = 0;

  // The one that takes (x, y) to (length, 0). Their squares must not overflow.
  static Rotation zeroing(double x, double y) {
    if (y == 0) return {1, 0, x};
    constexpr double kTiny = 0x1p-500;
    const double scale = std::abs(x) + std::abs(y) < kTiny ? 0x1p600 : 1;
    x *= scale;
    y *= scale;
    const double length = std::copysign(std::sqrt(x * x + y * y), x);
    return {x / length, y / length, scale == 1 ? length : length / scale};
  }

  void apply(double& x, double& y) const {
    const double oldX = x;
    x = cosine * oldX + sine * y;
    y = cosine * y - sine * oldX;
  }

  void apply(const Basis& basis, Index first, Index second) const {
    if (basis.rows == 0) return;
    const Lanes<double> lanes;
    const Vector<double> c = hn::Set(lanes, cosine);
    const Vector<double> s = hn::Set(lanes, sine);
    double* const xs = &basis.at(0, first);
    double* const ys = &basis.at(0, second);
    Index row = 0;
#pragma clang loop unroll(disable)
    for (; row + 2 <= basis.rows; row += 2) {
      const Vector<double> x = hn::LoadU(lanes, xs + row);
      const Vector<double> y = hn::LoadU(lanes, ys + row);
      hn::StoreU(hn::Add(hn::Mul(c, x), hn::Mul(s, y)), lanes, xs + row);
      hn::StoreU(hn::Sub(hn::Mul(c, y), hn::Mul(s, x)), lanes, ys + row);
    }
    if (row < basis.rows) apply(xs[row], ys[row]);
  }
};

}  // namespace nd::kernels
