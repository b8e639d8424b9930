// Symmetric tapers of float64. A length below 1 gives an empty one.
#pragma once

#include "core/tensor.h"

namespace nd {

Tensor hanning(std::int64_t length);
Tensor hamming(std::int64_t length);
Tensor blackman(std::int64_t length);
Tensor bartlett(std::int64_t length);
Tensor kaiser(std::int64_t length, double beta);

}  // namespace nd
