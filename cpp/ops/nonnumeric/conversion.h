#pragma once

#include "core/tensor.h"

namespace nd {

// target[...] = source, for two dtypes that differ, are not both numeric, and can be cast.
void convertNonnumeric(const Tensor& target, const Tensor& source);

// 'datetime64' or 'timedelta64' with the unit that the source's times or texts have, if it names none itself.
DType withInferredUnit(DType time, const Tensor& source);

}  // namespace nd
