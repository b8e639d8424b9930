// Reads a parameter that is one number. Errors give the parameter's name, which is worked out only for them.
#pragma once

#include <cmath>

#include "core/tensor.h"
#include "runtime/error.h"

namespace nd {

// Whether a JavaScript number stands for a Python int.
inline bool isSafeInteger(double value) {
  return value == std::trunc(value) && std::abs(value) < 0x1p53 && (value != 0 || !std::signbit(value));
}

double toDouble(const Tensor& scalar, const FormatArgument& name);
std::int64_t toInteger(const Tensor& scalar, const FormatArgument& name);
int toInt(std::int64_t value, const FormatArgument& name);

}  // namespace nd
