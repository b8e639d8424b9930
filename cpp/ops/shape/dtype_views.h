#pragma once

#include "core/tensor.h"

namespace nd {

// The same bytes as another dtype. If its items have another size, the last axis must be contiguous, and changes
// length. The kernels rely on every bool being 0 or 1, so a view of bools is read-only, and one as bools is a read-only
// copy.
Tensor viewAs(const Tensor& a, std::optional<DType> dtype);

}  // namespace nd
