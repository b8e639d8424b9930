#pragma once

#include "ops/elementwise/ufunc.h"

namespace nd {

// Answers the comparisons that promotion would get wrong or refuse, by restating them on other operands:
// a signed integer with a uint64, an integer tensor with a scalar outside its range, and strings and records.
// Nothing for any other.
MaybeTensor compareExactly(const Ufunc& comparison, const UfuncCall& call);

}  // namespace nd
