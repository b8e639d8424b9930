#pragma once

#include "core/tensor.h"
#include "iter/loop.h"
#include "iter/run_cache.h"

namespace nd {

// An operation whose order does not matter beyond rounding, on items of one dtype.
struct ReduceLoops {
  DType dtype;
  Loop combine;
  Fold fold;
  Cast cast;
  // If set, each item passes through `prepare(item, parameter)` first. This saves a full-size temporary.
  Loop prepare = nullptr;
  const Tensor* parameter = nullptr;   // Of `dtype`, and shaped like the result.
  const Computed* computed = nullptr;  // If set, the input only lends its layout, and the items come from here.
  Fold foldUncast = nullptr;  // If set, it does the work of `cast` and `fold` together, on the input's own dtype.
};

// Reduces over `axes`, which keep a length of 1 in the result and must not be empty in the input.
// Items are combined pairwise in a tree that depends on the input's layout, never on the number of threads.
Tensor reduceElements(const Tensor& input, AxisSet axes, const ReduceLoops& loops);

// The shape with a length of 1 on each of the axes.
Shape keptShape(const Shape& shape, AxisSet axes);

}  // namespace nd
