#pragma once

#include "core/tensor.h"

namespace nd {

// Whether some byte belongs to an element of both. Unlike mayOverlap, this is exact.
bool sharesMemory(const Tensor& a, const Tensor& b);

}  // namespace nd
