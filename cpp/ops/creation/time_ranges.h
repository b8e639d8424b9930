#pragma once

#include "core/tensor.h"

namespace nd {

// `arange` where a bound or the dtype is a datetime or a timedelta. After a datetime, a stop that is a timedelta or an
// integer is the length of the range.
Tensor timeRange(const Tensor& start, const MaybeTensor& stop, const MaybeTensor& step, std::optional<DType> dtype);

}  // namespace nd
