#pragma once

#include <cstdint>

#include "core/dtype.h"

namespace nd::kernels {

// digits × 10^exponent.
struct Decimal {
  std::uint64_t digits;
  int exponent;
};

// The decimal with the fewest digits that rounds to a positive, finite float of the dtype, and the nearest such.
// std::to_chars does this too, but brings tables of more than 100 kB.
Decimal shortestDecimal(double magnitude, DType dtype);

}  // namespace nd::kernels
