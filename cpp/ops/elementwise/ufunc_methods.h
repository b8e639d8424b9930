// What NumPy offers as methods of every binary ufunc, besides `accumulate` and `reduceat`.
#pragma once

#include "ops/indexing/index_plan.h"
#include "ops/reduction/reductions.h"

namespace nd {

// Like `reduce`, for any function: one that has no fold takes its items in order.
Tensor ufuncReduce(const Ufunc& function, const Tensor& a, const ReduceOptions& options);
// The function of every element of `a` with every element of `b`.
Tensor ufuncOuter(const Ufunc& function, const Tensor& a, const Tensor& b, const MaybeTensor& out = {},
                  std::optional<DType> dtype = std::nullopt, const MaybeTensor& where = {});
// a[index] = function(a[index], value), one element at a time, so that a repeated position counts each time.
void ufuncAt(const Ufunc& function, const Tensor& a, const std::vector<IndexPart>& index, const Tensor& value);

}  // namespace nd
