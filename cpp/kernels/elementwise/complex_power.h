// Powers of complex numbers. Small whole ones are products, as in NumPy, so that (1 + i) ** 2 is exactly 2i.
#pragma once

#include <bit>
#include <cmath>
#include <complex>
#include <limits>

#include "kernels/elementwise/arithmetic.h"
#include "kernels/elementwise/with_fallback.h"

namespace nd::kernels {

inline bool isSmallAndWhole(complex::Number exponent) {
  return exponent.imag() == 0 && std::abs(exponent.real()) < 100 && exponent.real() == std::trunc(exponent.real());
}

// By repeated squaring, from the highest bit of the exponent down.
template <class T>
HWY_INLINE std::complex<T> positivePower(std::complex<T> base, unsigned exponent) {
  std::complex<T> power = base;
#pragma clang loop unroll(disable)
  for (unsigned bit = std::bit_floor(exponent) / 2; bit != 0; bit /= 2) {
    power = Square()(power);
    if ((exponent & bit) != 0) power = Multiply()(base, power);
  }
  return power;
}

// It leaves to complex::pow only the results that are zero or not finite, which have special rules.
template <class Complex>
class PowerByScalar {
 public:
  static bool accepts(Complex exponent) { return exponent.real() > 0 && isSmallAndWhole(exponent); }
  explicit PowerByScalar(Complex exponent) : exponent_(static_cast<unsigned>(exponent.real())) {}

  HWY_INLINE Complex operator()(Complex base, Complex exponent) const {
    const complex::Number wide = base;
    complex::Number power = exponent_ == 2 ? Square()(wide) : positivePower(wide, exponent_);
    const double size = std::abs(power.real()) + std::abs(power.imag());
    const bool isOrdinary = size > 0 && size <= std::numeric_limits<double>::max();
    if (HWY_UNLIKELY(!isOrdinary)) {
      // Returning this directly would send the usual result through memory too, which is much slower.
      const Complex special = OnComplex<complex::pow>()(base, exponent);
      power = {special.real(), special.imag()};
    }
    return Complex(power);
  }

 private:
  unsigned exponent_;
};

struct ComplexPower : OnComplex<complex::pow> {
  template <class Complex>
  using ByScalar = PowerByScalar<Complex>;
};

}  // namespace nd::kernels
