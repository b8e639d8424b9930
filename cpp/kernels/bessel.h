#pragma once

#include <cmath>
#include <concepts>

namespace nd::kernels {

// The modified Bessel function I0(x) over exp(x), for x >= 0, which never overflows.
double scaledBesselI0(double x);

struct BesselI0 {
  static constexpr int kWork = 64;

  template <std::floating_point T>
  T operator()(T x) const {
    // The exponential comes in two halves, since it overflows a little before I0 does.
    const double size = std::abs(x);
    const double half = std::exp(size / 2);
    return static_cast<T>(scaledBesselI0(size) * half * half);
  }
};

}  // namespace nd::kernels
