// Reductions that leave NaN out.
#pragma once

#include "ops/reduction/reductions.h"

namespace nd {

// Where the NaNs or NaTs are; nothing if there is none.
MaybeTensor findNans(const Tensor& a);
// With each NaN replaced by a whole number. As in NumPy, NaT stays. The result may be `a` itself.
Tensor nansAs(int value, const Tensor& a);

Tensor nanmean(const Tensor& a, const ReduceOptions& options = {});
Tensor nanvar(const Tensor& a, const ReduceOptions& options = {}, double ddof = 0);
Tensor nanstd(const Tensor& a, const ReduceOptions& options = {}, double ddof = 0);
// A ValueError if there is nothing but NaN to choose from.
Tensor nanargmax(const Tensor& a, std::optional<int> axis, const MaybeTensor& out = {}, bool keepdims = false);
Tensor nanargmin(const Tensor& a, std::optional<int> axis, const MaybeTensor& out = {}, bool keepdims = false);

}  // namespace nd
