// Runs a chain in one threaded pass, with no full-size temporary and with the bits that plain calls give.
#pragma once

#include "ops/elementwise/chain.h"
#include "ops/reduction/reductions.h"

namespace nd {

Tensor computeFused(Chain& chain);

// Calls a reduction that is built on `reduce`, with a stand-in for the chain's result and options that say so.
Tensor reduceFused(Chain& chain, ReduceOptions options,
                   FunctionRef<Tensor(const Tensor&, const ReduceOptions&)> reduction);

Tensor argExtremeFused(Chain& chain, std::optional<int> axis, const MaybeTensor& out, bool keepdims, bool largest);

}  // namespace nd
