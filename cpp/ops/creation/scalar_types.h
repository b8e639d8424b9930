// NumPy's hierarchy of scalar types, and the smallest type for a value.
#pragma once

#include <string>

#include "core/tensor.h"

namespace nd {

// Each name is a dtype, whose width or unit does not count, or an abstract type such as "floating".
bool issubdtype(const std::string& narrower, const std::string& wider);

// The smallest of NumPy's dtypes of a scalar's kind whose range holds it. For a tensor with axes, its dtype.
DType minScalarType(const Tensor& a);

}  // namespace nd
