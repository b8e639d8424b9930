// Picking and reordering the layers of a tensor. A whole number n stands for the positions 0 to n - 1.
#pragma once

#include "ops/random/distributions.h"

namespace nd::random {

Tensor choice(Pcg64& bits, const Tensor& a, const Size& size, bool replaces, const MaybeTensor& chances, int axis,
              bool shuffles);
Tensor permutation(Pcg64& bits, const Tensor& a, int axis);
// In place. Returns the tensor.
Tensor shuffle(Pcg64& bits, const Tensor& a, int axis);

}  // namespace nd::random
