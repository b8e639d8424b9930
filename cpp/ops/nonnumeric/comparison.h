#pragma once

#include "ops/elementwise/ufunc.h"

namespace nd {

// Numbers that compare with 0 as the strings or records in `a` do with `b`.
// Nothing if their dtypes cannot be compared.
MaybeTensor orderOfNonnumeric(const Ufunc& comparison, const Tensor& a, const Tensor& b);

}  // namespace nd
