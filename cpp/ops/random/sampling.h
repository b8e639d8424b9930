// Picking and reordering the layers of a tensor. A whole number n stands for the positions 0 to n - 1.
#pragma once

#include "ops/random/parameters.h"

namespace nd::random {

Tensor choice(Source& bits, const Tensor& a, const Size& size, bool replaces, const MaybeTensor& chances, int axis,
              bool shuffles);
Tensor permutation(Source& bits, const Tensor& a, int axis);
// In place. Returns the tensor.
Tensor shuffle(Source& bits, const Tensor& a, int axis);
// Shuffles each line along the axis by itself, or without an axis all elements together.
Tensor permuted(Source& bits, const Tensor& a, std::optional<int> axis, const MaybeTensor& out);

}  // namespace nd::random
