#pragma once

#include <cmath>
#include <complex>
#include <concepts>
#include <limits>

#include "kernels/simd.h"

namespace nd::kernels {

struct Identity {
  static constexpr bool kSignless = true, kPartwise = true;
  template <class D, class V>
  V operator()(D, V x) const {
    return x;
  }
};

struct Negative {
  static constexpr bool kSignless = true, kPartwise = true;
  template <class D, class V>
  V operator()(D lanes, V x) const {
    if constexpr (FloatLanes<D>)
      return hn::Neg(x);
    else
      return hn::Sub(hn::Zero(lanes), x);
  }
};

struct Absolute {
  template <class D, class V>
  V operator()(D, V x) const {
    return hn::Abs(x);
  }
};

struct Sign {
  template <class D, class V>
  V operator()(D lanes, V x) const {
    const V zero = hn::Zero(lanes);
    const V one = splat(lanes, 1);
    const V sign = hn::Sub(hn::IfThenElseZero(hn::Gt(x, zero), one), hn::IfThenElseZero(hn::Lt(x, zero), one));
    if constexpr (FloatLanes<D>)
      return hn::IfThenElse(hn::IsNaN(x), x, sign);
    else
      return sign;
  }
};

struct Conjugate {
  template <class T>
  std::complex<T> operator()(std::complex<T> z) const {
    return {z.real(), -z.imag()};
  }
};

struct Add {
  static constexpr bool kSignless = true, kPartwise = true, kFolds = true;
  template <class D, class V>
  V operator()(D, V a, V b) const {
    return hn::Add(a, b);
  }
};

struct Subtract {
  static constexpr bool kSignless = true, kPartwise = true;
  template <class D, class V>
  V operator()(D, V a, V b) const {
    return hn::Sub(a, b);
  }
};

// Multiply and Square on vectors in which real and imaginary parts alternate.
struct ComplexProduct {
  static constexpr int kWork = 2;
  template <class D, class V>
  V operator()(D lanes, V a, V b) const {
    const V realSigns = hoisted(hn::OddEven(hn::Zero(lanes), hn::SignBit(lanes)));
    return hn::DupEven(a) * b + ((hn::DupOdd(a) * hn::Reverse2(lanes, b)) ^ realSigns);
  }
  template <class D, class V>
  V operator()(D lanes, V z) const {
    return (*this)(lanes, z, z);
  }
};

struct Multiply {
  static constexpr bool kSignless = true, kFolds = true;
  using OnComplexLanes = ComplexProduct;
  template <class D, class V>
  V operator()(D, V a, V b) const {
#ifdef __wasm__
    // Highway multiplies 64-bit integers one at a time, although wasm has an instruction for it.
    if constexpr (IntegerLanes<D> && sizeof(hn::TFromD<D>) == 8) return V{wasm_i64x2_mul(a.raw, b.raw)};
#endif
    return hn::Mul(a, b);
  }
  // The schoolbook product, as in NumPy: the operator would also try to recover infinities.
  template <class T>
  std::complex<T> operator()(std::complex<T> a, std::complex<T> b) const {
    return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
  }
};

struct Square {
  static constexpr bool kSignless = true;
  using OnComplexLanes = ComplexProduct;
  template <class D, class V>
  V operator()(D lanes, V x) const {
    return Multiply()(lanes, x, x);
  }
  template <class T>
  std::complex<T> operator()(std::complex<T> z) const {
    return Multiply()(z, z);
  }
};

struct SquaredDifference {
  template <class D, class V>
  V operator()(D lanes, V a, V b) const {
    return Square()(lanes, hn::Sub(a, b));
  }
};

// A power of two that takes a complex number away from the ends of the range, where the steps of a division would
// overflow or lose digits. It is 1 for most numbers.
template <class T>
HWY_INLINE T moderatingFactor(std::complex<T> z) {
  using Limits = std::numeric_limits<T>;
  const T size = std::abs(z.real()) + std::abs(z.imag());
  if (size > Limits::max() / 4) return T(0.125);
  return size < Limits::min() / Limits::epsilon() ? 1 / (Limits::epsilon() * Limits::epsilon()) : 1;
}

struct Divide {
  static constexpr int kWork = 2;
  template <class D, class V>
  V operator()(D, V a, V b) const {
    return hn::Div(a, b);
  }
  template <class T>
  HWY_INLINE std::complex<T> operator()(std::complex<T> a, std::complex<T> b) const {
    const T above = moderatingFactor(a);
    const T below = moderatingFactor(b);
    if (HWY_LIKELY(above == 1 && below == 1)) return ofModerate(a, b);
    if (b.real() == 0 && b.imag() == 0) return {a.real() / T(0), a.imag() / T(0)};
    return ofModerate(a * above, b * below) * (below / above);
  }

 private:
  // Smith's method: dividing through by the larger part of b avoids squares.
  template <class T>
  HWY_INLINE static std::complex<T> ofModerate(std::complex<T> a, std::complex<T> b) {
    if (std::abs(b.real()) >= std::abs(b.imag())) {
      const T ratio = b.imag() / b.real();
      const T scale = 1 / (b.real() + b.imag() * ratio);
      return {(a.real() + a.imag() * ratio) * scale, (a.imag() - a.real() * ratio) * scale};
    }
    const T ratio = b.real() / b.imag();
    const T scale = 1 / (b.imag() + b.real() * ratio);
    return {(a.real() * ratio + a.imag()) * scale, (a.imag() * ratio - a.real()) * scale};
  }
};

struct Reciprocal {
  static constexpr int kWork = 2;
  template <FloatLanes D, class V>
  V operator()(D lanes, V x) const {
    return hn::Div(splat(lanes, 1), x);
  }
  template <std::integral T>
  T operator()(T x) const {
    return x == 0 ? 0 : 1 / x;
  }
  template <class T>
  std::complex<T> operator()(std::complex<T> z) const {
    const T factor = moderatingFactor(z);
    return factor == 1 ? ofModerate(z) : ofModerate(z * factor) * factor;
  }

 private:
  template <class T>
  static std::complex<T> ofModerate(std::complex<T> z) {
    if (std::abs(z.imag()) <= std::abs(z.real())) {
      const T ratio = z.imag() / z.real();
      const T divisor = z.real() + z.imag() * ratio;
      return {1 / divisor, -ratio / divisor};
    }
    const T ratio = z.real() / z.imag();
    const T divisor = z.real() * ratio + z.imag();
    return {ratio / divisor, -1 / divisor};
  }
};

}  // namespace nd::kernels
