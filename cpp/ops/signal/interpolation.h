#pragma once

#include <optional>

#include "core/tensor.h"

namespace nd {

// The values at `x` of the straight lines through the points (xp, fp), in float64 or complex128.
// `xp` must be rising, unless there is a period.
Tensor interp(const Tensor& x, const Tensor& xp, const Tensor& fp, const MaybeTensor& left, const MaybeTensor& right,
              std::optional<double> period);

}  // namespace nd
