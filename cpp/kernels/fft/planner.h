#pragma once

#include "core/dtype.h"
#include "kernels/fft/plan.h"

namespace nd::kernels::fft {

// A plan for parts of float32 or float64, from a cache of the most recent ones. Not for use inside a task.
std::shared_ptr<const Plan> planFor(DType part, const Problem& problem);

}  // namespace nd::kernels::fft
