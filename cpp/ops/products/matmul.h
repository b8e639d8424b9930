#pragma once

#include <optional>

#include "core/tensor.h"

namespace nd {

// The product of matrices, or of stacks of them that broadcast. A vector counts as a row on the left and as a column
// on the right.
Tensor matmul(const Tensor& a, const Tensor& b, const MaybeTensor& out = {}, std::optional<DType> dtype = std::nullopt);

}  // namespace nd
