#pragma once

#include "kernels/random/pcg64.h"

namespace nd::kernels::random {

// The shape is not negative, and a and b are positive. NaN gives NaN.
double standardGamma(Pcg64& bits, double shape);
double beta(Pcg64& bits, double a, double b);

}  // namespace nd::kernels::random
