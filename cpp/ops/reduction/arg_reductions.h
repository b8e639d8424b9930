#pragma once

#include <optional>

#include "core/tensor.h"

namespace nd {

// Without an axis, the position is in the flattened tensor. The first NaN wins, and else the first extreme.
Tensor argmax(const Tensor& a, std::optional<int> axis, const MaybeTensor& out = {}, bool keepdims = false);
Tensor argmin(const Tensor& a, std::optional<int> axis, const MaybeTensor& out = {}, bool keepdims = false);

void requirePositionOutput(const MaybeTensor& out);

}  // namespace nd
