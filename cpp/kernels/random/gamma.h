#pragma once

#include "kernels/random/source.h"

namespace nd::kernels::random {

// The shape and `noncentrality` are not negative, and the other parameters are positive. NaN gives NaN.
// T is double, or float for a Generator.
template <class T>
T standardGamma(Source& bits, T shape);
double beta(Source& bits, double a, double b);
double chisquare(Source& bits, double degrees, double noncentrality = 0);

}  // namespace nd::kernels::random
