// The continuous distributions that take more than a formula, apart from those in standard.h and gamma.h.
#pragma once

#include "kernels/random/source.h"

namespace nd::kernels::random {

double triangular(Source& bits, double left, double mode, double right);
double vonMises(Source& bits, double mean, double concentration);
double wald(Source& bits, double mean, double scale);

}  // namespace nd::kernels::random
