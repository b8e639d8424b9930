// The logistic function, its inverse, and the terms of an entropy.
#pragma once

#include "kernels/special/functors.h"

namespace nd::kernels::special {

Doubles expit(Doubles x);
Doubles logit(Doubles p);
// x log(y), and 0 where x is 0, unless y is NaN.
Doubles xlogy(Doubles x, Doubles y);

}  // namespace nd::kernels::special
