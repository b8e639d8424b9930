#pragma once

#include <string>
#include <variant>

#include "core/tensor.h"
#include "ops/reduction/reductions.h"

namespace nd::linalg {

// The default, a power, or "fro" or "nuc".
using NormOrder = std::variant<std::monostate, std::string, double>;

// A vector norm over one axis and a matrix norm over two.
Tensor norm(const Tensor& x, const NormOrder& order, const MaybeAxes& axes, bool keepdims);
Tensor vectorNorm(const Tensor& x, const MaybeAxes& axes, bool keepdims, const NormOrder& order);
Tensor matrixNorm(const Tensor& x, bool keepdims, const NormOrder& order);
Tensor cond(const Tensor& x, const NormOrder& order);

}  // namespace nd::linalg
