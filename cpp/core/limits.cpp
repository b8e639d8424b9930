#include "core/limits.h"

#include <cmath>

#include "runtime/error.h"

namespace nd {

FloatLimits floatLimits(DType dtype) {
  if (!dtype.isInexact()) fail(ErrorKind::Type, "dtype {} is not a floating or complex type", dtype);
  const DTypeInfo& info = dtype.real().info();
  const int bias = (1 << (info.exponentBits - 1)) - 1;
  const double eps = std::ldexp(1.0, 1 - info.digits);
  const double smallestNormal = std::ldexp(1.0, 1 - bias);
  double powerOfTen = 10;  // ml_dtypes credits even the 8-bit types with one digit.
  while (powerOfTen * 10 * eps <= 1) powerOfTen *= 10;
  return {
      .dtype = dtype.real(),
      .bits = static_cast<int>(info.itemsize * 8),
      .eps = eps,
      // Without infinities the top exponent is in use, and only its last code is NaN.
      .max = info.hasInfinity ? std::ldexp(2 - eps, bias) : std::ldexp(2 - 2 * eps, bias + 1),
      .smallestNormal = smallestNormal,
      .smallestSubnormal = smallestNormal * eps,
      .resolution = 1 / powerOfTen,
  };
}

IntegerLimits integerLimits(DType dtype) {
  if (!dtype.isBoolOrInteger()) fail(ErrorKind::Type, "dtype {} is not an integer type", dtype);
  const std::uint64_t max = UINT64_MAX >> (64 - dtype.info().digits);
  return {
      .bits = static_cast<int>(dtype.itemsize() * 8),
      .min = dtype.kind() == Kind::Signed ? -static_cast<std::int64_t>(max) - 1 : 0,
      .max = max,
  };
}

}  // namespace nd
