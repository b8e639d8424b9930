// Both subtract the greatest item first, so that no exponential overflows.
#pragma once

#include "ops/reduction/reductions.h"

namespace nd {

Tensor softmax(const Tensor& a, const MaybeAxes& axes);
Tensor logsumexp(const Tensor& a, const MaybeAxes& axes, bool keepdims);

}  // namespace nd
