#pragma once

#include <span>

#include "runtime/index.h"

namespace nd::kernels {

// A filter whose weights after the middle one are `sign` times those before it. Output i is centred on inputs[i], and
// its neighbours lie `step` apart. `weights` ends with the middle one.
// The pairs are added first and from the outside in, as SciPy does. That matters for integer results, which are cut
// off: in another order, a flat region of 100 could come out as 99.
void mirroredSums(const double* inputs, Index step, std::span<const double> weights, double sign, double* outputs,
                  Index count);

}  // namespace nd::kernels
