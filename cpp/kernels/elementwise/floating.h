// Functors on the representation of floats: rounding, classes, signs and neighbours.
#pragma once

#include <cmath>
#include <complex>

#include "core/item.h"
#include "kernels/simd.h"

namespace nd::kernels {

struct Floor {
  template <class D, class V>
  V operator()(D, V x) const {
    return hn::Floor(x);
  }
};

struct Ceil {
  template <class D, class V>
  V operator()(D, V x) const {
    return hn::Ceil(x);
  }
};

struct Trunc {
  template <class D, class V>
  V operator()(D, V x) const {
    return hn::Trunc(x);
  }
};

struct Rint {
  static constexpr bool kPartwise = true;
  template <class D, class V>
  V operator()(D, V x) const {
    return hn::Round(x);
  }
};

struct IsNan {
  template <class D, class V>
  auto operator()(D, V x) const {
    return hn::IsNaN(x);
  }
  template <class T>
  bool operator()(std::complex<T> z) const {
    return std::isnan(z.real()) || std::isnan(z.imag());
  }
};

struct IsInf {
  template <class D, class V>
  auto operator()(D lanes, V x) const {
    return hn::Eq(hn::Abs(x), hn::Inf(lanes));
  }
  template <class T>
  bool operator()(std::complex<T> z) const {
    return std::isinf(z.real()) || std::isinf(z.imag());
  }
};

struct IsFinite {
  template <class D, class V>
  auto operator()(D lanes, V x) const {
    return hn::Lt(hn::Abs(x), hn::Inf(lanes));
  }
  template <class T>
  bool operator()(std::complex<T> z) const {
    return std::isfinite(z.real()) && std::isfinite(z.imag());
  }
};

struct SignBit {
  template <class D, class V>
  auto operator()(D, V x) const {
    return hn::IsNegative(x);
  }
};

struct CopySign {
  template <class D, class V>
  V operator()(D, V magnitude, V sign) const {
    return hn::CopySign(magnitude, sign);
  }
};

struct NextAfter {
  static constexpr int kWork = 4;
  template <std::floating_point T>
  T operator()(T from, T toward) const {
    return std::nextafter(from, toward);
  }

  // Apart from the sign, the codes of a float are in the order of its values.
  template <Type kFormat>
  NarrowFloat<kFormat> operator()(NarrowFloat<kFormat> from, NarrowFloat<kFormat> toward) const {
    using Bits = NarrowFloat<kFormat>::Bits;
    constexpr DTypeInfo kInfo = DType(kFormat).info();
    constexpr int kSign = 1 << (kInfo.itemsize * 8 - 1);
    constexpr int kLastNumber = kInfo.hasInfinity ? kSign - (1 << (kInfo.digits - 1)) : kSign - 2;
    const auto rank = [](int bits) { return bits >= kSign ? kSign - bits : bits; };
    const int here = rank(from.bits);
    const int there = rank(toward.bits);
    if (std::abs(here) > kLastNumber) return from;
    if (std::abs(there) > kLastNumber || here == there) return toward;
    if (here == 0) return {static_cast<Bits>((toward.bits & kSign) | 1)};
    return {static_cast<Bits>(from.bits + ((here < there) == (here > 0) ? 1 : -1))};
  }
};

}  // namespace nd::kernels
