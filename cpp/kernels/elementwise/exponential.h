// Roots, powers, exponentials and logarithms. Those with `fast` are used through WithFallback.
#pragma once

#include <cmath>
#include <concepts>
#include <numbers>

#include "kernels/elementwise/elementary.h"
#include "kernels/elementwise/with_fallback.h"

#include <hwy/contrib/math/math-inl.h>

namespace nd::kernels {

struct Sqrt {
  static constexpr int kWork = 3;
  template <class D, class V>
  V operator()(D, V x) const {
    return hn::Sqrt(x);
  }
};

struct Cbrt {
  static constexpr int kWork = 4;
  template <std::floating_point T>
  T operator()(T x) const {
    return std::cbrt(x);
  }
};

struct Exp : ExpIsNormal {
  static auto fast(auto lanes, auto x) { return ElementaryFor<decltype(lanes)>::exp(x); }
  static auto exact(auto x) { return std::exp(x); }
};

struct Expm1 : ExpIsNormal {
  static auto fast(auto lanes, auto x) { return hn::CopySign(ElementaryFor<decltype(lanes)>::expm1(x), x); }
  static auto exact(auto x) { return std::expm1(x); }
};

struct Exp2 {
  static auto fast(auto lanes, auto x) { return hn::Exp2(lanes, x); }
  static auto holds(auto lanes, auto /*result*/, auto x) { return isSmallerThan(lanes, x, 126, 1022); }
  static auto exact(auto x) { return std::exp2(x); }
};

inline complex::Number complexExp2(complex::Number z) { return complex::exp(z * std::numbers::ln2); }

struct PositiveAndNormal {
  static auto holds(auto lanes, auto /*result*/, auto x) {
    using Limits = std::numeric_limits<hn::TFromV<decltype(x)>>;
    return hn::And(hn::Ge(x, splat(lanes, Limits::min())), hn::Le(x, splat(lanes, Limits::max())));
  }
};

struct Log : PositiveAndNormal {
  static auto fast(auto lanes, auto x) { return ElementaryFor<decltype(lanes)>::log(x); }
  static auto exact(auto x) { return std::log(x); }
};

struct Log2 : PositiveAndNormal {
  static auto fast(auto lanes, auto x) { return ElementaryFor<decltype(lanes)>::log2(x); }
  static auto exact(auto x) { return std::log2(x); }
};

struct Log10 {
  static auto fast(auto lanes, auto x) { return Log::fast(lanes, x) * splat(lanes, std::numbers::log10e); }
  // People floor this to count digits, so a result that is nearly whole goes to the C library.
  static auto holds(auto lanes, auto result, auto x) {
    const auto nearlyWhole = isSmallerThan(lanes, hn::Sub(result, hn::Round(result)), 1e-4, 1e-12);
    return hn::AndNot(nearlyWhole, PositiveAndNormal::holds(lanes, result, x));
  }
  static auto exact(auto x) { return std::log10(x); }
};

struct Log1p {
  static auto fast(auto lanes, auto x) {
    const auto sum = x + splat(lanes, 1);
    // The second term makes up for the rounding of the sum.
    return hn::CopySign(Log::fast(lanes, sum) + (x - (sum - splat(lanes, 1))) / sum, x);
  }
  static auto holds(auto lanes, auto result, auto x) {
    return PositiveAndNormal::holds(lanes, result, hn::Add(x, splat(lanes, 1)));
  }
  static auto exact(auto x) { return std::log1p(x); }
};

struct LogAddExp {
  static auto fast(auto lanes, auto a, auto b) {
    return hn::Add(hn::Max(a, b), Log1p::fast(lanes, Exp::fast(lanes, hn::Neg(hn::Abs(a - b)))));
  }
  static auto holds(auto lanes, auto result, auto a, auto b) { return ExpIsNormal::holds(lanes, result, a - b); }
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

struct Hypot {
  static auto fast(auto /*lanes*/, auto a, auto b) { return hn::Sqrt(hn::Add(hn::Mul(a, a), hn::Mul(b, b))); }
  // Where neither square overflowed, nor underflowed enough to matter.
  static auto holds(auto lanes, auto result, auto a, auto b) {
    const auto bothZero = hn::Eq(hn::Or(a, b), hn::Zero(lanes));
    return hn::Or(bothZero, hn::AndNot(isSmallerThan(lanes, result, 1e-15, 1e-145), isFinite(lanes, result)));
  }
  static auto exact(auto a, auto b) { return std::hypot(a, b); }
};

// Wasm has no vector form that keeps whole powers exact, as the C library does.
struct Power {
  static constexpr int kWork = 8;
  static constexpr bool kSignless = true;  // Negative exponents are refused before the loop.
  template <std::floating_point T>
  T operator()(T base, T exponent) const {
    return std::pow(base, exponent);
  }
  template <std::unsigned_integral T>
  T operator()(T base, T exponent) const {
    using Wide = std::common_type_t<T, unsigned>;
    Wide result = 1;
    for (Wide square = base; exponent != 0; exponent >>= 1, square *= square) {
      if ((exponent & 1) != 0) result *= square;
    }
    return static_cast<T>(result);
  }
};

}  // namespace nd::kernels
