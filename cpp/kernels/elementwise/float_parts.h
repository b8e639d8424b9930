// Functors that take floats apart, by sign, exponent and digits, or put them together.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>

#include "kernels/elementwise/with_fallback.h"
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

// What both halves of frexp start from. Zeros, infinities and NaN are their own mantissas, with an exponent of 0.
template <class D>
struct Normalized {
  using T = hn::TFromD<D>;
  // A subnormal number is multiplied by 2 to this power, which makes it normal.
  static constexpr int kLift = std::numeric_limits<T>::digits;

  Normalized(D lanes, hn::Vec<D> x)
      : hasExponent(hn::And(hn::Gt(hn::Abs(x), hn::Zero(lanes)), hn::Lt(hn::Abs(x), hoisted(hn::Inf(lanes))))),
        isLifted(hn::Lt(hn::Abs(x), splat(lanes, std::numeric_limits<T>::min()))),
        value(x * hn::IfThenElse(isLifted, splat(lanes, std::uint64_t{1} << kLift), splat(lanes, 1))) {}

  hn::Mask<D> hasExponent;
  hn::Mask<D> isLifted;
  hn::Vec<D> value;
};

struct Mantissa {
  static constexpr int kWork = 2;
  template <class D, class V>
  V operator()(D lanes, V x) const {
    const Normalized normal(lanes, x);
    const V exponentBits = hoisted(hn::Inf(lanes));
    return hn::IfThenElse(normal.hasExponent, hn::Or(hn::AndNot(exponentBits, normal.value), splat(lanes, 0.5)), x);
  }
};

struct Exponent {
  static constexpr int kWork = 2;
  template <class D, class V>
  auto operator()(D lanes, V x) const {
    using Format = FloatFormat<hn::TFromD<D>>;
    const hn::RebindToUnsigned<D> words;
    const Normalized normal(lanes, x);
    const auto biased = hn::ShiftRight<Format::kFractionBits>(hn::BitCast(words, hn::Abs(normal.value)));
    const auto lift = hn::IfThenElseZero(hn::RebindMask(words, normal.isLifted), splat(words, Normalized<D>::kLift));
    const auto exponent =
        hn::IfThenElseZero(hn::RebindMask(words, normal.hasExponent), biased - lift - splat(words, Format::kBias - 1));
    const hn::Rebind<std::int32_t, D> results;
    if constexpr (sizeof(hn::TFromD<D>) == 4) {
      return hn::BitCast(results, exponent);
    } else {
      return hn::BitCast(results, hn::TruncateTo(hn::Rebind<std::uint32_t, D>(), exponent));
    }
  }
};

// The exponent comes as a float, which is exact for every one that does not overflow or underflow anyway.
// It is used through WithFallback.
struct Ldexp {
  static constexpr int kWork = 2;
  template <class T>
  static Attempt<T> fast(Batch<T> x, Batch<T> exponent) {
    using Format = FloatFormat<T>;
    const auto power = (exponent + (Format::kRounder + Format::kBias)).bits() << Format::kFractionBits;
    return {x * power.template as<T>(), abs(exponent) < Format::kBias};
  }
  template <class T>
  static T exact(T x, T exponent) {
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
