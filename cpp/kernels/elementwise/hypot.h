// The length of a vector in the plane, as a function of two reals and of one complex number.
#pragma once

#include <cmath>

#include "kernels/elementwise/with_fallback.h"

namespace nd::kernels {

// It is used through WithFallback.
struct Hypot {
  static constexpr int kWork = 4;
  // Good where neither square overflowed, nor underflowed enough to matter.
  template <class T>
  static Attempt<T> fast(Batch<T> a, Batch<T> b) {
    const Batch<T> result = sqrt(a * a + b * b);
    const auto isInRange = (result >= byPrecision<T>(1e-15, 1e-145)) & (result <= std::numeric_limits<T>::max());
    return {result, isInRange | ((a | b) == 0)};
  }
  static auto exact(auto a, auto b) { return std::hypot(a, b); }
};

struct Modulus {
  static constexpr int kWork = Hypot::kWork;
  template <class T>
  Batch<T> operator()(ComplexBatch<T> z) const {
    return WithFallback<Hypot>()(z.real, z.imag);
  }
};

}  // namespace nd::kernels
