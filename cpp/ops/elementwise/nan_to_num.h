#pragma once

#include "core/tensor.h"

namespace nd {

// The infinities become by default the ends of the dtype's finite range.
Tensor nanToNum(const Tensor& x, bool copies, const Tensor& nan, const MaybeTensor& posinf, const MaybeTensor& neginf);

}  // namespace nd
