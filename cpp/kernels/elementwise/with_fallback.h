#pragma once

#include <cmath>
#include <complex>

#include "kernels/elementwise/complex_math.h"
#include "kernels/simd.h"

namespace nd::kernels {

// Replaces the lanes that are not trusted with the C library's results. Out of line: it is the rare path.
template <class T, class... Args, class... V>
HWY_NOINLINE Vector<T> fallBackInLanes(T (*exact)(Args...), Vector<T> fast, hn::Mask<Lanes<T>> trusted, V... inputs) {
  for (std::size_t lane = 0; lane < kVectorBytes / sizeof(T); ++lane) {
    if (((hn::BitsFromMask(Lanes<T>(), trusted) >> lane) & 1) != 0) continue;
    fast = hn::InsertLane(fast, lane, exact(hn::ExtractLane(inputs, lane)...));
  }
  return fast;
}

// A functor made of a vector approximation that holds only in part of its domain. F has:
//   fast(lanes, x...)             the approximation
//   holds(lanes, result, x...)    the lanes in which it is good
//   exact(x...)                   the C library's function, for the other lanes
// The choice is made lane by lane, so an item's result never depends on its neighbours.
template <class F>
struct WithFallback {
  static constexpr int kWork = 8;

  template <FloatLanes D, class... V>
  hn::Vec<D> operator()(D lanes, V... inputs) const {
    using T = hn::TFromD<D>;
    const hn::Vec<D> result = F::fast(lanes, inputs...);
    const auto trusted = F::holds(lanes, result, inputs...);
    if (HWY_LIKELY(hn::AllTrue(lanes, trusted))) return result;
    return fallBackInLanes<T>(
        +[](hn::TFromV<V>... items) -> T { return F::exact(items...); }, result, trusted, inputs...);
  }
};

// A functor for both complex types from a function in double precision.
template <auto kFunction>
struct OnComplex {
  static constexpr int kWork = 32;

  template <class T, class... Rest>
  std::complex<T> operator()(std::complex<T> z, Rest... rest) const {
    return std::complex<T>(kFunction(widened(z), widened(rest)...));
  }

 private:
  // C's special cases copy the sign of a NaN to zeros and infinities, and that sign differs between engines.
  static complex::Number widened(complex::Number z) {
    const auto plain = [](double part) { return std::isnan(part) ? NAN : part; };
    return {plain(z.real()), plain(z.imag())};
  }
};

// The lanes whose magnitude is below a bound, which depends on the precision.
template <class D>
HWY_INLINE auto isSmallerThan(D lanes, hn::Vec<D> x, double singleBound, double doubleBound) {
  return hn::Lt(hn::Abs(x), splat(lanes, sizeof(hn::TFromD<D>) == 4 ? singleBound : doubleBound));
}

template <class D>
HWY_INLINE auto isFinite(D lanes, hn::Vec<D> x) {
  return hn::Lt(hn::Abs(x), hoisted(hn::Inf(lanes)));
}

struct ExpIsNormal {
  static auto holds(auto lanes, auto /*result*/, auto x) { return isSmallerThan(lanes, x, 86, 707); }
};

}  // namespace nd::kernels
