#pragma once

#include <cmath>
#include <complex>
#include <concepts>

#include "kernels/elementwise/batch.h"
#include "kernels/elementwise/complex_math.h"

namespace nd::kernels {

// The results of a vector formula, and the lanes in which they are good.
template <class T>
struct Attempt {
  Batch<T> result;
  Batch<T>::Bits isGood;
};

template <class T, class Bits>
Attempt(Batch<T>, Bits) -> Attempt<T>;

// Replaces the results that are not good with the C library's. It is out of line because it is the rare path.
template <class T, class... Items>
HWY_NOINLINE void fallBackInLanes(T (*exact)(Items...), T* results, const hwy::MakeUnsigned<T>* isGood,
                                  const Items*... inputs) {
#pragma clang loop unroll(disable)
  for (int lane = 0; lane < Batch<T>::kItems; ++lane) {
    if (isGood[lane] == 0) results[lane] = exact(inputs[lane]...);
  }
}

// A functor made of a vector formula that is good only in part of its domain. F has:
//   fast(x...)     the Attempt on batches
//   exact(x...)    the C library's function, for the other lanes
//   kWork          optionally, if it is not that of `exp`
// The choice is made lane by lane, so an item's result never depends on its neighbours.
template <class F>
struct WithFallback {
  static constexpr int kWork = [] {
    if constexpr (requires { F::kWork; }) return F::kWork;
    return 8;
  }();

  template <std::floating_point T, class... Rest>
  HWY_INLINE HWY_FLATTEN Batch<T> operator()(Batch<T> x, Batch<Rest>... rest) const {
    const Attempt<T> attempt = F::fast(x, rest...);
    if (HWY_LIKELY(allTrue(attempt.isGood))) return attempt.result;
    auto results = itemsOf(attempt.result);
    fallBackInLanes(
        +[](T first, Rest... others) -> T { return F::exact(first, others...); }, results.data(),
        itemsOf(attempt.isGood).data(), itemsOf(x).data(), itemsOf(rest).data()...);
    return Batch<T>::load(results.data());
  }

 private:
  template <class T>
  static auto itemsOf(Batch<T> batch) {
    std::array<T, Batch<T>::kItems> items;
    batch.store(items.data());
    return items;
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
template <class T>
auto isSmallerThan(Batch<T> x, double singleBound, double doubleBound) {
  return abs(x) < byPrecision<T>(singleBound, doubleBound);
}

// The lanes whose exponential is a normal number, with a factor of 2 to spare.
auto hasNormalExp(auto x) { return isSmallerThan(x, 86, 707); }

template <class T>
auto isPositiveAndNormal(Batch<T> x) {
  return (x >= std::numeric_limits<T>::min()) & (x <= std::numeric_limits<T>::max());
}

}  // namespace nd::kernels
