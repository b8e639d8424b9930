#include "ops/common/scalars.h"

#include <cmath>

#include "ops/common/literals.h"

namespace nd {

double toDouble(const Tensor& scalar, const FormatArgument& name) {
  if (scalar.size() != 1 || !scalar.dtype().isReal()) {
    fail(ErrorKind::Type, "{} must be a real number, got a {} tensor of shape {}", name.text(), scalar.dtype(),
         scalar.shape());
  }
  return valueOf<double>(scalar);
}

std::int64_t toInteger(const Tensor& scalar, const FormatArgument& name) {
  const double value = toDouble(scalar, name);
  if (value != std::trunc(value) || std::isinf(value))
    fail(ErrorKind::Type, "{} must be an integer, got {}", name.text(), value);
  if (scalar.dtype() != Type::Int64 && std::abs(value) >= 0x1p63) {
    fail(ErrorKind::Overflow, "{} is too large for {}", value, name.text());
  }
  return valueOf<std::int64_t>(scalar);
}

int toInt(std::int64_t value, const FormatArgument& name) {
  if (value < -INT32_MAX || value > INT32_MAX) {
    fail(name.text().starts_with("ax") ? ErrorKind::Axis : ErrorKind::Overflow, "{} is too large for {}", value,
         name.text());
  }
  return static_cast<int>(value);
}

}  // namespace nd
