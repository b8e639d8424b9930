#pragma once

#include "ops/random/distributions.h"

namespace nd::random {

// From `low` up to `high`, or without that from 0 up to `low`. The upper bound is included only with `endpoint`.
Tensor integers(Pcg64& bits, const Tensor& low, const MaybeTensor& high, const Size& size, DType dtype, bool endpoint);

}  // namespace nd::random
