// Reads a parameter that is one number. Errors give the parameter's name, which is worked out only for them.
#pragma once

#include "core/tensor.h"
#include "runtime/error.h"

namespace nd {

double toDouble(const Tensor& scalar, const FormatArgument& name);
std::int64_t toInteger(const Tensor& scalar, const FormatArgument& name);
int toInt(std::int64_t value, const FormatArgument& name);

}  // namespace nd
