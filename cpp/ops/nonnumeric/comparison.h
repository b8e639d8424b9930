#pragma once

#include "ops/elementwise/ufunc.h"

namespace nd {

// Numbers that compare with 0 as `a`, which is not numeric, does with `b`: NaN where the two have no order.
// Nothing if their dtypes cannot be compared.
MaybeTensor orderOfNonnumeric(const Ufunc& comparison, const Tensor& a, const Tensor& b);

}  // namespace nd
