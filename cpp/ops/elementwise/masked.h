// NumPy's `where` keyword, which selects the elements that a function works on.
#pragma once

#include "ops/elementwise/ufunc.h"

namespace nd {

// The keyword's value as bools. Nothing if it is left out or a lone `true`, and a TypeError for a tensor of numbers.
MaybeTensor maskOf(const Tensor* where);

// Like `deliver`, for the selected elements. The others keep their values in `out`, and without one are zero.
Tensor deliverWhere(const Tensor& result, const MaybeTensor& out, const MaybeTensor& where);

// `apply` with the keyword.
Tensor applyWhere(const Ufunc& function, std::span<const Tensor* const> inputs, const MaybeTensor& out,
                  std::optional<DType> dtype, const MaybeTensor& where);

inline const Tensor* pointerTo(const MaybeTensor& tensor) { return tensor ? &*tensor : nullptr; }

}  // namespace nd
