// Roots, powers, exponentials and logarithms. Those with `fast` are used through Guarded.
#pragma once

#include <cmath>
#include <concepts>
#include <numbers>

#include "kernels/guarded.h"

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

struct BelowOverflow {
  static auto holds(auto lanes, auto /*result*/, auto x) {
    return hn::Lt(x, splat(lanes, sizeof(hn::TFromV<decltype(x)>) == 4 ? 88 : 706));
  }
};

struct Exp : BelowOverflow {
  static auto fast(auto lanes, auto x) { return hn::Exp(lanes, x); }
  static auto exact(auto x) { return std::exp(x); }
};

struct Expm1 : BelowOverflow {
  static auto fast(auto lanes, auto x) { return hn::CopySign(hn::Expm1(lanes, x), x); }
  static auto exact(auto x) { return std::expm1(x); }
};

struct Exp2 {
  static auto fast(auto lanes, auto x) { return hn::Exp2(lanes, x); }
  static auto holds(auto lanes, auto /*result*/, auto x) { return isSmallerThan(lanes, x, 126, 1022); }
  static auto exact(auto x) { return std::exp2(x); }
};

inline complex::Number complexExp2(complex::Number z) { return complex::exp(z * std::numbers::ln2); }

struct PositiveAndFinite {
  static auto holds(auto lanes, auto /*result*/, auto x) {
    return hn::And(hn::Gt(x, hn::Zero(lanes)), hn::Lt(x, hn::Inf(lanes)));
  }
};

struct Log : PositiveAndFinite {
  static auto fast(auto lanes, auto x) { return hn::Log(lanes, x); }
  static auto exact(auto x) { return std::log(x); }
};

// People floor these logarithms to count digits, so powers of the base must come out whole.
// A result that is nearly whole therefore goes to the C library.
struct ExactAtPowers {
  static auto holds(auto lanes, auto result, auto x) {
    const auto nearlyWhole = isSmallerThan(lanes, hn::Sub(result, hn::Round(result)), 1e-4, 1e-12);
    return hn::AndNot(nearlyWhole, PositiveAndFinite::holds(lanes, result, x));
  }
};

struct Log2 : ExactAtPowers {
  static auto fast(auto lanes, auto x) { return hn::Log2(lanes, x); }
  static auto exact(auto x) { return std::log2(x); }
};

struct Log10 : ExactAtPowers {
  static auto fast(auto lanes, auto x) { return hn::Log10(lanes, x); }
  static auto exact(auto x) { return std::log10(x); }
};

struct Log1p {
  static auto fast(auto lanes, auto x) { return hn::Log1p(lanes, x); }
  static auto holds(auto lanes, auto result, auto x) {
    return PositiveAndFinite::holds(lanes, result, hn::Add(x, splat(lanes, 1)));
  }
  static auto exact(auto x) { return std::log1p(x); }
};

struct LogAddExp {
  static auto fast(auto lanes, auto a, auto b) {
    return hn::Add(hn::Max(a, b), hn::Log1p(lanes, hn::Exp(lanes, hn::Neg(hn::Abs(hn::Sub(a, b))))));
  }
  static auto holds(auto lanes, auto /*result*/, auto a, auto b) { return isFinite(lanes, hn::Sub(a, b)); }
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
