#pragma once

#include <cstdint>

#include "core/dtype.h"

namespace nd {

struct FloatLimits {
  DType dtype;
  int bits;
  double eps;
  double max;
  double smallestNormal;
  double smallestSubnormal;
  double resolution;
};

struct IntegerLimits {
  int bits;
  std::int64_t min;
  std::uint64_t max;
};

// For floats, and the parts of complex types. Any other dtype is a TypeError.
FloatLimits floatLimits(DType dtype);
// For integers and bool. Any other dtype is a TypeError.
IntegerLimits integerLimits(DType dtype);

}  // namespace nd
