// The error function, the normal distribution, and their inverses.
#pragma once

#include "kernels/special/functors.h"

namespace nd::kernels::special {

Doubles erf(Doubles x);
Doubles erfc(Doubles x);
Doubles normalCdf(Doubles x);
Doubles inverseErf(Doubles y);
Doubles inverseNormalCdf(Doubles p);

}  // namespace nd::kernels::special
