// Circular and hyperbolic functions and their inverses, all used through WithFallback.
#pragma once

#include <cmath>
#include <numbers>

#include "kernels/elementwise/elementary.h"
#include "kernels/elementwise/with_fallback.h"

#include <hwy/contrib/math/math-inl.h>

namespace nd::kernels {

// Reducing the angle leaves an error in proportion to it, which shows where the result is tiny beside the angle.
struct AwayFromZeros {
  static auto holds(auto lanes, auto result, auto x) {
    const auto lostDigits = hn::Mul(hn::Abs(x), splat(lanes, sizeof(hn::TFromV<decltype(x)>) == 4 ? 0x1p-20 : 0x1p-40));
    return hn::And(isSmallerThan(lanes, x, 5e4, 1e6), hn::Ge(hn::Abs(result), lostDigits));
  }
};

struct Sin : AwayFromZeros {
  static auto fast(auto lanes, auto x) { return ElementaryFor<decltype(lanes)>::sin(x); }
  static auto exact(auto x) { return std::sin(x); }
};

struct Cos : AwayFromZeros {
  static auto fast(auto lanes, auto x) { return ElementaryFor<decltype(lanes)>::cos(x); }
  static auto exact(auto x) { return std::cos(x); }
};

struct Tan {
  static auto fast(auto lanes, auto x) { return ElementaryFor<decltype(lanes)>::tan(x); }
  static auto holds(auto lanes, auto result, auto x) {
    return hn::And(AwayFromZeros::holds(lanes, result, x), Cos::holds(lanes, hn::Div(splat(lanes, 1), result), x));
  }
  static auto exact(auto x) { return std::tan(x); }
};

struct Sinh : ExpIsNormal {
  static auto fast(auto lanes, auto x) {
    const auto excess = ElementaryFor<decltype(lanes)>::expm1(hn::Abs(x));
    return hn::CopySign(splat(lanes, 0.5) * (excess + excess / (excess + splat(lanes, 1))), x);
  }
  static auto exact(auto x) { return std::sinh(x); }
};

struct Cosh : ExpIsNormal {
  static auto fast(auto lanes, auto x) {
    const auto growth = ElementaryFor<decltype(lanes)>::exp(hn::Abs(x));
    const auto half = splat(lanes, 0.5);
    return hn::Add(hn::Mul(half, growth), hn::Div(half, growth));
  }
  static auto exact(auto x) { return std::cosh(x); }
};

struct AnyNumber {
  static auto holds(auto /*lanes*/, auto /*result*/, auto x) { return hn::Eq(x, x); }
};

struct Tanh : AnyNumber {
  static auto fast(auto lanes, auto x) {
    // Beyond this the result rounds to 1.
    const auto magnitude = hn::Min(hn::Abs(x), splat(lanes, 20));
    const auto excess = ElementaryFor<decltype(lanes)>::expm1(magnitude + magnitude);
    return hn::Or(excess / (excess + splat(lanes, 2)), hn::And(x, splat(lanes, -0.0)));
  }
  static auto exact(auto x) { return std::tanh(x); }
};

struct InsideUnit {
  static auto holds(auto lanes, auto /*result*/, auto x) { return isSmallerThan(lanes, x, 1, 1); }
};

struct Arcsin : InsideUnit {
  static auto fast(auto lanes, auto x) { return hn::Asin(lanes, x); }
  static auto exact(auto x) { return std::asin(x); }
};

struct Arccos : InsideUnit {
  static auto fast(auto lanes, auto x) { return hn::Acos(lanes, x); }
  static auto exact(auto x) { return std::acos(x); }
};

struct Arctanh : InsideUnit {
  static auto fast(auto lanes, auto x) { return hn::Atanh(lanes, x); }
  static auto exact(auto x) { return std::atanh(x); }
};

struct Finite {
  static auto holds(auto lanes, auto /*result*/, auto x) { return isFinite(lanes, x); }
};

struct Arctan : Finite {
  static auto fast(auto lanes, auto x) { return hn::Atan(lanes, x); }
  static auto exact(auto x) { return std::atan(x); }
};

struct Arcsinh : Finite {
  static auto fast(auto lanes, auto x) { return hn::Asinh(lanes, x); }
  static auto exact(auto x) { return std::asinh(x); }
};

struct Arccosh {
  static auto fast(auto lanes, auto x) { return hn::Acosh(lanes, x); }
  static auto holds(auto lanes, auto /*result*/, auto x) {
    return hn::And(hn::Ge(x, splat(lanes, 1)), isFinite(lanes, x));
  }
  // musl's formula gives numbers for large negative arguments.
  static auto exact(auto x) { return x < 1 ? NAN : std::acosh(x); }
};

struct Arctan2 {
  static auto fast(auto lanes, auto y, auto x) { return hn::Atan2(lanes, y, x); }
  // The approximation does not see the sign of a zero x.
  static auto holds(auto lanes, auto /*result*/, auto y, auto x) {
    return hn::And(hn::Ne(x, hn::Zero(lanes)), hn::And(isFinite(lanes, x), isFinite(lanes, y)));
  }
  static auto exact(auto y, auto x) { return std::atan2(y, x); }
};

template <bool kToRadians>
struct ConvertAngle {
  template <class D, class V>
  V operator()(D lanes, V x) const {
    constexpr auto kPi = std::numbers::pi_v<hn::TFromD<D>>;
    return hn::Mul(x, hn::Set(lanes, kToRadians ? kPi / 180 : 180 / kPi));
  }
};

}  // namespace nd::kernels
