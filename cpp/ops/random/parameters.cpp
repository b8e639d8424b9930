#include "ops/random/parameters.h"

#include <cmath>

#include "ops/creation/copy.h"
#include "runtime/error.h"

namespace nd::random {

bool isWithin(double value, Range range) {
  switch (range) {
    case Range::Any:
      return true;
    case Range::NotNegative:
      return std::isnan(value) || !std::signbit(value);
    case Range::Positive:
      return !(value <= 0);
    case Range::AboveOne:
      return value > 1;
    case Range::Chance:
      return value >= 0 && value <= 1;
    case Range::PositiveChance:
      return value > 0 && value <= 1;
    case Range::ChanceBelowOne:
      return value >= 0 && value < 1;
    case Range::Count:
      return value >= 0 && value < 0x1p53 && value == std::floor(value);
    case Range::PoissonMean:
      // Ten standard deviations more must still fit in an int64.
      return value >= 0 && value <= 0x1p63 - 10 * std::sqrt(0x1p63);
  }
  __builtin_unreachable();
}

void requireWithin(double value, Range range, std::string_view name) {
  // In the order of Range.
  static constexpr const char* kDemands[] = {
      "",
      "not be negative",
      "be positive",
      "be above 1",
      "be from 0 to 1",
      "be above 0 and at most 1",
      "be at least 0 and below 1",
      "be a whole number from 0 to 2^53 - 1",
      "be from 0 to 9.2e18",
  };
  if (!isWithin(value, range))
    fail(ErrorKind::Value, "{} must {}, got {}", name, kDemands[static_cast<int>(range)], value);
}

Tensor realParameter(const Tensor& values, std::string_view name, Range range) {
  if (!values.dtype().isReal()) fail(ErrorKind::Type, "{} must be real, got {}", name, values.dtype());
  Tensor reals = contiguous(values, Type::Float64);
  if (range == Range::Any) return reals;
  for (const double value : reals.items<double>()) {
    if (!isWithin(value, range)) requireWithin(value, range, name);
  }
  return reals;
}

Shape sampleShape(const Size& size, const Shape& parameters) {
  if (!size) return parameters;
  checkedCount(*size, 1);
  if (broadcastShapes(parameters, *size) != *size)
    fail(ErrorKind::Value, "parameters of shape {} do not broadcast to the size {}", parameters, *size);
  return *size;
}

}  // namespace nd::random
