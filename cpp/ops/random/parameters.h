// Checks and shapes that all distributions share.
#pragma once

#include <optional>

#include "core/tensor.h"
#include "kernels/random/source.h"

namespace nd::random {

using kernels::random::Source;
using Size = std::optional<Shape>;

// The values that a parameter may have. As in NumPy, the first three let NaN pass, and the samples are then NaN.
enum class Range : std::uint8_t {
  Any,
  NotNegative,
  Positive,
  AboveOne,
  Chance,
  PositiveChance,
  ChanceBelowOne,
  Count,
  PoissonMean,
};

bool isWithin(double value, Range range);
// A ValueError unless it is.
void requireWithin(double value, Range range, std::string_view name);

// A parameter as contiguous float64. A TypeError if it is not real, and a ValueError if it leaves the range.
Tensor realParameter(const Tensor& values, std::string_view name, Range range = Range::Any);

// The shape of the samples. The parameters broadcast to `size`, which is their own shape by default.
Shape sampleShape(const Size& size, const Shape& parameters);

}  // namespace nd::random
