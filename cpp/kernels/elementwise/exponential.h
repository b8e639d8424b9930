// Roots, exponentials and logarithms. Those with `fast` are used through WithFallback.
#pragma once

#include <cmath>
#include <limits>
#include <numbers>

#include "kernels/elementwise/elementary.h"
#include "kernels/elementwise/with_fallback.h"

namespace nd::kernels {

struct Sqrt {
  static constexpr int kWork = 3;
  template <class D, class V>
  V operator()(D, V x) const {
    return hn::Sqrt(x);
  }
};

struct Cbrt {
  static constexpr int kWork = 12;

  template <class T>
  static Attempt<T> fast(Batch<T> x) {
    using B = Batch<T>;
    const B size = abs(x);
    const B guess = roughRoot(size);
    // A step of Halley's method gives 15 bits. With only a third of a float's bits, the cube is exact.
    const B cube = guess * guess * guess;
    const B near =
        leadingBits(guess * ((cube + size + size) / (cube + cube + size)), std::numeric_limits<T>::digits / 3);
    const B nearCube = near * near * near;
    const B excess = (size - nearCube) / nearCube;
    // (cbrt(1 + e) - 1) / e
    static constexpr T kSeries[] = {T{1} / 3, T{-1} / 9, T{5} / 81, T{-10} / 243};
    constexpr double kLargest = byPrecision<T>(1e30, 1e290);
    return {(near + near * (excess * polynomial(kSeries, excess))) | signOf(x),
            (size > 1 / kLargest) & (size < kLargest)};
  }

  static auto exact(auto x) { return std::cbrt(x); }

 private:
  // The upper half of a float's bits is nearly its scaled logarithm, so a third of it gives the root to about 4%.
  template <class T>
  HWY_INLINE static Batch<T> roughRoot(Batch<T> x) {
    using Format = FloatFormat<T>;
    constexpr int kHalf = 4 * sizeof(T);
    constexpr double kOffset = (Format::kBias * 2.0 / 3 - 0.033) * (1 << (Format::kFractionBits - kHalf));
    const Batch<T> rounder = Format::kRounder;
    const Batch<T> upperHalf = ((x.bits() >> kHalf) + rounder.bits()).template as<T>() - rounder;
    return ((upperHalf * (1.0 / 3) + (Format::kRounder + kOffset)).bits() << kHalf).template as<T>();
  }
};

struct Exp {
  static auto fast(auto x) { return Attempt{ElementaryFor<decltype(x)>::exp(x), hasNormalExp(x)}; }
  static auto exact(auto x) { return std::exp(x); }
};

struct Expm1 {
  static auto fast(auto x) { return Attempt{ElementaryFor<decltype(x)>::expm1(x) | signOf(x), hasNormalExp(x)}; }
  static auto exact(auto x) { return std::expm1(x); }
};

struct Exp2 {
  static auto fast(auto x) { return Attempt{ElementaryFor<decltype(x)>::exp2(x), isSmallerThan(x, 125, 1021)}; }
  static auto exact(auto x) { return std::exp2(x); }
};

inline complex::Number complexExp2(complex::Number z) { return complex::exp(z * std::numbers::ln2); }

struct Log {
  static auto fast(auto x) { return Attempt{ElementaryFor<decltype(x)>::log(x), isPositiveAndNormal(x)}; }
  static auto exact(auto x) { return std::log(x); }
};

struct Log2 {
  static auto fast(auto x) { return Attempt{ElementaryFor<decltype(x)>::log2(x), isPositiveAndNormal(x)}; }
  static auto exact(auto x) { return std::log2(x); }
};

struct Log10 {
  template <class T>
  static Attempt<T> fast(Batch<T> x) {
    const Batch<T> result = Elementary<T>::log(x) * std::numbers::log10e;
    // Users floor this logarithm to count digits, so a nearly whole result goes to the more exact C library.
    return {result, (abs(result - round(result)) >= byPrecision<T>(1e-4, 1e-12)) & isPositiveAndNormal(x)};
  }
  static auto exact(auto x) { return std::log10(x); }
};

struct Log1p {
  static auto fast(auto x) {
    return Attempt{ElementaryFor<decltype(x)>::log1p(x) | signOf(x), isPositiveAndNormal(x + 1)};
  }
  static auto exact(auto x) { return std::log1p(x); }
};

struct LogAddExp {
  static constexpr int kWork = 16;
  template <class T>
  static Attempt<T> fast(Batch<T> a, Batch<T> b) {
    return {max(a, b) + Elementary<T>::log1p(Elementary<T>::exp(-abs(a - b))), hasNormalExp(a - b)};
  }
  template <class T>
  static T exact(T a, T b) {
    if (a == b) return a + std::numbers::ln2_v<T>;
    return (a > b ? a : b) + std::log1p(std::exp(-std::abs(a - b)));
  }
};

struct LogAddExp2 {
  static constexpr int kWork = 8;
  template <std::floating_point T>
  T operator()(T a, T b) const {
    if (a == b) return a + 1;
    return (a > b ? a : b) + std::log1p(std::exp2(-std::abs(a - b))) * std::numbers::log2e_v<T>;
  }
};

}  // namespace nd::kernels
