#pragma once

#include "core/dtype.h"
#include "kernels/fft/plan.h"

namespace nd::kernels::fft {

// A plan for parts of float32 or float64, from a cache of the most recent ones. Not for use inside a task.
std::shared_ptr<const Plan> planFor(DType part, const Problem& problem);

// What a transform allocates at the least, besides its input and output. A MemoryError if one part is over 2 GiB.
double leastWorkingBytes(DType part, Index length, Domain domain);

}  // namespace nd::kernels::fft
