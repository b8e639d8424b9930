#pragma once

#include "core/dtype.h"

namespace nd::kernels {

// Converts contiguous items between numeric dtypes, rounding once. The runs must not overlap.
// Complex to real drops the imaginary part. A float that an integer cannot hold converts as in NumPy on x86-64.
void castItems(DType from, DType to, const char* source, char* target, Index count);

}  // namespace nd::kernels
