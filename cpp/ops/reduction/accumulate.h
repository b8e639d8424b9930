#pragma once

#include <optional>

#include "core/tensor.h"
#include "ops/elementwise/ufunc.h"

namespace nd {

// The loop for going along an axis of `a`, with each result as the next left operand. A TypeError if there is none.
Resolution resolveRunning(const Ufunc& function, const Tensor& a, std::optional<DType> dtype, const MaybeTensor& out);

// The running results of a binary function along an axis, strictly in order, in the dtype that `reduce` would give.
Tensor accumulate(const Ufunc& function, const Tensor& a, int axis = 0, std::optional<DType> dtype = std::nullopt,
                  const MaybeTensor& out = {});

// Lets a function refuse operands that are about to go to its loop without passing through `apply`.
void vetOperands(const Ufunc& function, const Tensor& left, const Tensor& right, DType dtype);

// Runs a binary function's loop on `count` contiguous items.
void runLoop(const Ufunc& function, const Resolution& chosen, char* left, char* right, char* target, Index count);

}  // namespace nd
