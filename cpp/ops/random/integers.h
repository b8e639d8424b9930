#pragma once

#include "ops/random/parameters.h"

namespace nd::random {

// From `low` up to `high`, or without that from 0 up to `low`. The upper bound is included only with `endpoint`.
Tensor integers(Source& bits, const Tensor& low, const MaybeTensor& high, const Size& size, DType dtype, bool endpoint);
// From 0 to the largest int64.
Tensor tomaxint(Source& bits, const Size& size);

}  // namespace nd::random
