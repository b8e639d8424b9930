// Direct sums over two vectors. `mode` is "full", "same" or "valid".
#pragma once

#include <string>

#include "core/tensor.h"

namespace nd {

Tensor convolve(const Tensor& a, const Tensor& v, const std::string& mode = "full");
Tensor correlate(const Tensor& a, const Tensor& v, const std::string& mode = "valid");

}  // namespace nd
