#pragma once

#include "core/dtype.h"

namespace nd::kernels {

// The position of the first NaN among contiguous items, at least one, or else of the first extreme.
using ArgExtreme = Index (*)(const char* items, Index count);

// For any numeric dtype but the narrow ones.
ArgExtreme argExtremeFor(DType dtype, bool largest);

}  // namespace nd::kernels
