// Products of many matrices, in few multiplications.
#pragma once

#include <cstdint>
#include <vector>

#include "core/tensor.h"

namespace nd::linalg {

Tensor matrixPower(const Tensor& a, std::int64_t exponent);
// The first and the last may be vectors.
Tensor multiDot(const std::vector<Tensor>& tensors, const MaybeTensor& out);

}  // namespace nd::linalg
