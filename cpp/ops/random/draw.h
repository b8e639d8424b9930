// Samples from a row of the table of distributions, drawn in C order.
#pragma once

#include "ops/random/distributions.h"

namespace nd::random {

// A plain number needs no tensor, which would cost more than a few samples do.
struct Parameter {
  double number = 0;
  MaybeTensor tensor = std::nullopt;
};

// One sample for parameters that are all numbers.
double drawOne(Source& bits, const Distribution& distribution, std::span<const Parameter> parameters);
// float64, or int64 for counts. The parameters broadcast to `size`, or without one to each other.
Tensor draw(Source& bits, const Distribution& distribution, std::span<const Parameter> parameters, const Size& size);

// As in NumPy, a count beyond the range of an int64 becomes the largest.
inline std::int64_t countOf(double whole) { return whole < 0x1p63 ? static_cast<std::int64_t>(whole) : INT64_MAX; }

}  // namespace nd::random
