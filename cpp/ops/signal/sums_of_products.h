#pragma once

#include "core/tensor.h"
#include "runtime/function_ref.h"

namespace nd {

// Extends a linear filter to every numeric dtype. `sums` gets contiguous operands that are both float32, float64,
// uint32 or uint64, and gives a new tensor of that dtype. The result has the dtype that the signal and the taps promote
// to.
Tensor sumsOfProducts(const Tensor& signal, const Tensor& taps,
                      FunctionRef<Tensor(const Tensor& signal, const Tensor& taps)> sums);

}  // namespace nd
