#pragma once

#include <string>

#include "core/tensor.h"

namespace nd {

// A vector of the numbers in a text: the first `count`, or all if that is negative. Space round a separator does not
// count, and a separator of nothing but space stands for any amount of it.
Tensor fromstring(const std::string& text, DType dtype, std::int64_t count, const std::string& separator);

}  // namespace nd
