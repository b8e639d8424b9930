// The C library's complex sqrt, exp and hyperbolic functions are accurate. Its logarithm and inverse functions lose
// their digits near 0, near 1 and for large arguments, so those follow Kahan's "Branch Cuts for Complex Elementary
// Functions" and take only their special values from the C++ library.
#include "kernels/elementwise/complex_math.h"

#include <cmath>
#include <numbers>

#include "kernels/elementwise/arithmetic.h"
#include "kernels/elementwise/complex_power.h"
#include "kernels/elementwise/floating.h"

namespace nd::kernels::complex {
namespace {

using Native = __complex__ double;

// Beyond this, squares overflow and 1 no longer counts beside the argument.
constexpr double kHuge = 1e150;
constexpr double kHalfPi = std::numbers::pi / 2;

Native toNative(Number z) { return Native{z.real(), z.imag()}; }
Number fromNative(Native z) { return {__real__ z, __imag__ z}; }
Number timesI(Number z) { return {-z.imag(), z.real()}; }
Number overI(Number z) { return {z.imag(), -z.real()}; }
double largestPart(Number z) { return std::fmax(std::abs(z.real()), std::abs(z.imag())); }
double logOfTwiceModulus(Number z) { return log(z).real() + std::numbers::ln2; }

template <class T>
std::complex<T> timesPowerOfTwo(std::complex<T> z, int exponent) {
  return {std::ldexp(z.real(), exponent), std::ldexp(z.imag(), exponent)};
}

template <class T>
std::complex<T> repeatedProduct(std::complex<T> base, int exponent) {
  const std::complex<T> power = positivePower(base, std::abs(exponent));
  return exponent < 0 ? Divide()(std::complex<T>(1, 0), power) : power;
}

// If a product leaves the range on the way, the work is done again on a base near 1. That is in long double, in which
// the smaller part does not underflow.
Number integerPower(Number base, int exponent) {
  const Number power = repeatedProduct(base, exponent);
  if (!IsFinite()(base) || (IsFinite()(power) && (exponent > 0 || std::isnormal(largestPart(power))))) return power;
  const int shift = std::ilogb(largestPart(base));
  const auto nearOne = timesPowerOfTwo(std::complex<long double>(base), -shift);
  return Number(timesPowerOfTwo(repeatedProduct(nearOne, exponent), shift * exponent));
}

}  // namespace

Number sign(Number z) {
  if (IsNan()(z) || (std::isinf(z.real()) && std::isinf(z.imag()))) return {NAN, NAN};
  if (std::isinf(z.real())) return {std::copysign(1.0, z.real()), 0};
  if (std::isinf(z.imag())) return {0, std::copysign(1.0, z.imag())};
  if (z == 0.0) return {0, 0};
  const Number moderate = z * moderatingFactor(z);
  return moderate / std::hypot(moderate.real(), moderate.imag());
}

Number sqrt(Number z) {
  // The library's loses digits on subnormal parts.
  const double scale = largestPart(z) < 1e-290 ? 0x1p54 : 1;
  return fromNative(__builtin_csqrt(toNative(z * (scale * scale)))) / scale;
}

Number exp(Number z) { return fromNative(__builtin_cexp(toNative(z))); }
Number sinh(Number z) { return fromNative(__builtin_csinh(toNative(z))); }
Number cosh(Number z) { return fromNative(__builtin_ccosh(toNative(z))); }
Number sin(Number z) { return overI(sinh(timesI(z))); }
Number cos(Number z) { return cosh(timesI(z)); }
Number tan(Number z) { return overI(tanh(timesI(z))); }
Number asin(Number z) { return overI(asinh(timesI(z))); }
Number atan(Number z) { return overI(atanh(timesI(z))); }

Number tanh(Number z) {
  if (z.real() == 0 && !std::isfinite(z.imag())) return {z.real(), NAN};
  if (std::isinf(z.real())) return {std::copysign(1.0, z.real()), std::copysign(0.0, z.imag())};
  return fromNative(__builtin_ctanh(toNative(z)));
}

Number expm1(Number z) {
  if (z == 0.0) return {0, z.imag()};
  // Here the 1 costs no digits, and exp knows the special values and avoids overflow.
  if (!IsFinite()(z) || z.real() > 700) return exp(z) - 1.0;
  const double halfSine = std::sin(z.imag() / 2);
  return {std::expm1(z.real()) * std::cos(z.imag()) - 2 * halfSine * halfSine, std::exp(z.real()) * std::sin(z.imag())};
}

Number log(Number z) {
  const double angle = std::atan2(z.imag(), z.real());
  const double large = largestPart(z);
  const double modulus = std::hypot(z.real(), z.imag());
  if (modulus > 0.7 && modulus < 1.5) {
    const double small = std::fmin(std::abs(z.real()), std::abs(z.imag()));
    return {std::log1p((large - 1) * (large + 1) + small * small) / 2, angle};
  }
  const int shift = large > 1e300 ? -2 : large < 1e-290 ? 108 : 0;
  if (shift == 0) return {std::log(modulus), angle};
  const double scaled = std::hypot(std::ldexp(z.real(), shift), std::ldexp(z.imag(), shift));
  return {std::log(scaled) - shift * std::numbers::ln2, angle};
}

Number log1p(Number z) {
  const Number sum(z.real() + 1, z.imag());
  if (!(std::hypot(z.real(), z.imag()) < 0.5)) return log(sum);
  return {std::log1p(z.real() * (2 + z.real()) + z.imag() * z.imag()) / 2, std::arg(sum)};
}

Number log2(Number z) { return log(z) * std::numbers::log2e; }
Number log10(Number z) { return log(z) * std::numbers::log10e; }

Number acos(Number z) {
  if (!IsFinite()(z)) return std::acos(z);
  if (largestPart(z) > kHuge) return {std::abs(std::arg(z)), -std::copysign(logOfTwiceModulus(z), z.imag())};
  const Number below = sqrt({1 - z.real(), -z.imag()});
  const Number above = sqrt({1 + z.real(), z.imag()});
  return {2 * std::atan2(below.real(), above.real()),
          std::asinh(above.real() * below.imag() - above.imag() * below.real())};
}

Number acosh(Number z) {
  if (z.real() == 0 && std::isnan(z.imag())) return {NAN, kHalfPi};
  if (!IsFinite()(z)) return std::acosh(z);
  const Number angle = acos(z);
  return {std::abs(angle.imag()), std::copysign(angle.real(), z.imag())};
}

Number asinh(Number z) {
  if (!IsFinite()(z)) return std::asinh(z);
  const double x = std::abs(z.real());
  const double y = std::abs(z.imag());
  Number result(logOfTwiceModulus(z), std::atan2(y, x));
  if (largestPart(z) <= kHuge) {
    const Number below = sqrt({1 - y, -x});
    const Number above = sqrt({1 + y, x});
    result = {std::asinh(below.real() * above.imag() - below.imag() * above.real()),
              std::atan2(y, below.real() * above.real() - below.imag() * above.imag())};
  }
  return {std::copysign(result.real(), z.real()), std::copysign(result.imag(), z.imag())};
}

Number atanh(Number z) {
  if (!IsFinite()(z)) return std::atanh(z);
  const double x = std::abs(z.real());
  const double y = std::abs(z.imag());
  Number result;
  if (largestPart(z) > kHuge) {
    const double halfModulus = std::hypot(x / 2, y / 2);
    result = {x / 4 / halfModulus / halfModulus, kHalfPi};
  } else if (x == 1 && y < 1 / kHuge) {
    result = {(std::numbers::ln2 - std::log(y)) / 2, y == 0 ? 0 : kHalfPi / 2};
  } else {
    result = {std::log1p(4 * x / ((1 - x) * (1 - x) + y * y)) / 4, std::atan2(2 * y, (1 - x) * (1 + x) - y * y) / 2};
  }
  return {std::copysign(result.real(), z.real()), std::copysign(result.imag(), z.imag())};
}

Number pow(Number base, Number exponent) {
  if (exponent == 0.0) return {1, 0};
  if (base == 0.0) return exponent.real() > 0 ? Number(0, 0) : Number(NAN, NAN);
  if (isSmallAndWhole(exponent)) return integerPower(base, static_cast<int>(exponent.real()));
  return exp(exponent * log(base));
}

}  // namespace nd::kernels::complex
