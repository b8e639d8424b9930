#pragma once

#include "iter/loop.h"

namespace nd::kernels {

// Adds up to 8 kB of bools or integers of at most 32 bits into one 64-bit integer or float64, without converting each.
// Null for other dtypes.
Fold wideningSum(DType from, DType to);

}  // namespace nd::kernels
