// Functors that take floats apart, by sign, exponent and digits, or put them together.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>

#include "kernels/narrow_float.h"
#include "kernels/simd.h"

namespace nd::kernels {

template <bool kPositive>
struct IsSignedInf {
  template <class D, class V>
  auto operator()(D lanes, V x) const {
    return hn::Eq(x, kPositive ? hn::Inf(lanes) : hn::Neg(hn::Inf(lanes)));
  }
};

struct Heaviside {
  template <class D, class V>
  V operator()(D lanes, V x, V atZero) const {
    const V zero = hn::Zero(lanes);
    const V step = hn::IfThenElse(hn::IsNaN(x), x, hn::IfThenElseZero(hn::Gt(x, zero), splat(lanes, 1)));
    return hn::IfThenElse(hn::Eq(x, zero), atZero, step);
  }
};

struct Fraction {
  template <class D, class V>
  V operator()(D lanes, V x) const {
    return hn::CopySign(hn::IfThenZeroElse(hn::Eq(hn::Abs(x), hn::Inf(lanes)), hn::Sub(x, hn::Trunc(x))), x);
  }
};

struct Mantissa {
  template <std::floating_point T>
  T operator()(T x) const {
    int exponent = 0;
    return std::frexp(x, &exponent);
  }
};

struct Exponent {
  template <std::floating_point T>
  std::int32_t operator()(T x) const {
    int exponent = 0;
    if (std::isfinite(x)) std::frexp(x, &exponent);
    return exponent;
  }
};

// The exponent comes as a float, which is exact for every one that does not overflow or underflow anyway.
struct Ldexp {
  static constexpr int kWork = 4;
  template <std::floating_point T>
  T operator()(T x, T exponent) const {
    constexpr T kBeyondAny = 4096;
    return std::ldexp(x, static_cast<int>(std::fmin(std::fmax(exponent, -kBeyondAny), kBeyondAny)));
  }
};

struct Spacing {
  static constexpr int kWork = 4;
  template <std::floating_point T>
  T operator()(T x) const {
    constexpr T kInfinity = std::numeric_limits<T>::infinity();
    return std::nextafter(x, x < 0 ? -kInfinity : kInfinity) - x;
  }

  // NumPy's float16 steps upwards even from a negative number, and ml_dtypes steps away from zero.
  template <Type kFormat>
  NarrowFloat<kFormat> operator()(NarrowFloat<kFormat> x) const {
    using Format = NarrowFormat<kFormat>;
    using Bits = NarrowFloat<kFormat>::Bits;
    const float value = Format::widen(x);
    if (!std::isfinite(value)) return Format::narrow(NAN);
    const int step = kFormat == Type::Float16 && value < 0 ? -1 : 1;
    const int next = kFormat == Type::Float16 && value == 0 ? 1 : x.bits + step;
    return Format::narrow(Format::widen({static_cast<Bits>(next)}) - value);
  }
};

}  // namespace nd::kernels
