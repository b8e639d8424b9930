#pragma once

#include "ops/elementwise/ufunc.h"

namespace nd {

// NumPy's `reduceat`: reduces the part of an axis from each index to the next, or from the last one to the end.
// Where the next index is not greater, the result is the element at the index.
Tensor reduceSegments(const Ufunc& function, const Tensor& a, const Tensor& indices, int axis,
                      std::optional<DType> dtype, const MaybeTensor& out);

}  // namespace nd
