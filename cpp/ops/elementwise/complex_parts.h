// The real and imaginary parts of a tensor, as views, and whether the imaginary ones are zero.
#pragma once

#include "core/tensor.h"

namespace nd {

Tensor real(const Tensor& a);
// Read-only zeros for a tensor that is not complex.
Tensor imag(const Tensor& a);

Tensor iscomplex(const Tensor& a);
Tensor isreal(const Tensor& a);
// The real parts, if every imaginary one is below the tolerance. A tolerance above 1 counts in epsilons of the dtype.
Tensor realIfClose(const Tensor& a, double tolerance);

}  // namespace nd
