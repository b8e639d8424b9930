#pragma once

#include <cstdint>

#include "core/tensor.h"

namespace nd {

// A hash of the values in C order, by the scheme in docs/numpy.md. Stored hashes rely on it never changing.
std::int64_t hashCode(const Tensor& a);

}  // namespace nd
