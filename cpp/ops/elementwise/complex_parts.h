// The real and imaginary parts of a tensor, as views.
#pragma once

#include "core/tensor.h"

namespace nd {

Tensor real(const Tensor& a);
// Read-only zeros for a tensor that is not complex.
Tensor imag(const Tensor& a);

}  // namespace nd
