#include "ops/common/literals.h"

#include <cmath>
#include <utility>

#include "core/limits.h"
#include "kernels/elementwise/cast.h"
#include "runtime/error.h"

namespace nd {
namespace {

constexpr TypeList<double, std::int64_t, std::uint64_t> kLiteralTypes;

template <class T>
int sideOf(T value, const IntegerLimits& limits) {
  if constexpr (std::is_integral_v<T>) {
    return std::cmp_less(value, limits.min) ? -1 : std::cmp_greater(value, limits.max) ? 1 : 0;
  } else {
    // One more than the maximum is a power of two, and so exact.
    return std::trunc(value) < static_cast<double>(limits.min) ? -1
           : value >= static_cast<double>(limits.max) + 1      ? 1
                                                               : 0;
  }
}

}  // namespace

template <class T>
T valueOf(const Tensor& tensor) {
  requireNumeric(tensor.dtype());
  T value;
  kernels::castItems(tensor.dtype(), kTypeOf<T>, tensor.data(), reinterpret_cast<char*>(&value), 1);
  return value;
}

template bool valueOf(const Tensor&);
template double valueOf(const Tensor&);
template std::int64_t valueOf(const Tensor&);
template std::uint64_t valueOf(const Tensor&);

int sideOutOfRange(const Tensor& scalar, DType dtype) {
  int side = 0;
  if (scalar.weak() != Weak::Integer || !dtype.isInteger()) return side;
  // -2^63 itself would have arrived as an int64. As a float64 it is a lower bigint that was rounded, so out of range.
  if (scalar.dtype() == Type::Float64 && loadItem<double>(scalar.data()) == -0x1p63) return -1;
  visitType(kLiteralTypes, scalar.dtype(),
            [&]<class T>() { side = sideOf(loadItem<T>(scalar.data()), integerLimits(dtype)); });
  return side;
}

void requireFit(const Tensor& literal, DType dtype) {
  if (literal.dtype().isComplex() && (dtype.isFloat() || dtype.isInteger())) {
    fail(ErrorKind::Type, "cannot convert a complex number to {}", dtype);
  }
  if (!dtype.isInteger()) return;
  const IntegerLimits limits = integerLimits(dtype);
  visitType(kLiteralTypes, literal.dtype(), [&]<class T>() {
    for (const T value : literal.items<T>()) {
      if (value != value) fail(ErrorKind::Value, "cannot convert NaN to {}", dtype);
      if (sideOf(value, limits) != 0 || sideOutOfRange(literal, dtype) != 0)
        fail(ErrorKind::Overflow, "{} is out of bounds for {}", value, dtype);
    }
  });
}

}  // namespace nd
