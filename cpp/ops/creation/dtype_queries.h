#pragma once

#include <string>
#include <variant>
#include <vector>

#include "core/tensor.h"

namespace nd {

// The common dtype of dtypes by name, tensors and weak scalars.
DType resultTypeOf(const std::vector<std::variant<std::string, Tensor>>& operands);

// Whether the dtype is one of those named, or of one of the Array API's kinds, such as "real floating".
bool isdtype(DType dtype, const std::vector<std::string>& kinds);

}  // namespace nd
