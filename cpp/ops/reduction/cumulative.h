#pragma once

#include <optional>

#include "ops/elementwise/ufunc.h"

namespace nd {

// NumPy's cumsum and cumprod: without an axis, the tensor is flattened.
Tensor runningTotals(const Ufunc& function, const Tensor& a, std::optional<int> axis,
                     std::optional<DType> dtype = std::nullopt, const MaybeTensor& out = {});
// The Array API's form: only a vector may go without an axis, and the identity may come first.
Tensor cumulative(const Ufunc& function, const Tensor& a, std::optional<int> axis, std::optional<DType> dtype,
                  const MaybeTensor& out, bool includeInitial);

}  // namespace nd
