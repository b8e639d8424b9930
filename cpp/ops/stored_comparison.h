#pragma once

#include "ops/ufunc.h"

namespace nd {

// Numbers that compare with 0 as `a`, which is stored, does with `b`: NaN where the two have no order.
// Nothing if their dtypes cannot be compared.
MaybeTensor orderOfStored(const Ufunc& comparison, const Tensor& a, const Tensor& b);

}  // namespace nd
