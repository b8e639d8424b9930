#pragma once

#include <optional>

#include "core/tensor.h"
#include "ops/elementwise/ufunc.h"

namespace nd {

struct Computed;

// No list means every axis.
using MaybeAxes = std::optional<Axes>;

struct ReduceOptions {
  MaybeAxes axes = std::nullopt;
  std::optional<DType> dtype = std::nullopt;
  MaybeTensor out = std::nullopt;
  bool keepdims = false;
  MaybeTensor initial = std::nullopt;
  const Computed* computed = nullptr;  // Supplies the input's elements; see ops/elementwise/fusion.h.
};

// The loop that reduces or accumulates a tensor, by the options' dtype and out.
Resolution resolveReduction(const Ufunc& function, const Tensor& a, const ReduceOptions& options);
// As in NumPy, a 0-d tensor may be reduced over axis 0 or -1.
AxisSet reducedAxes(const Tensor& a, const MaybeAxes& axes);

// For the functions whose loops have a fold.
Tensor reduce(const Ufunc& function, const Tensor& a, const ReduceOptions& options = {});

inline Tensor sum(const Tensor& a, const ReduceOptions& options = {}) { return reduce(ufunc<"add">(), a, options); }
bool anyTrue(const Tensor& a);
bool allTrue(const Tensor& a);

// Integers in the order of some datetimes or timedeltas, with NaT above or below all others.
Tensor timeRanks(const Tensor& times, bool isNatHighest);

// Takes a result that still has its reduced axes, drops them unless they are to be kept, and fills `out`.
Tensor finishReduction(const Tensor& kept, AxisSet axes, bool keepdims, const MaybeTensor& out);

// The number of elements that go into each result.
Index reducedCount(const Shape& shape, AxisSet axes);

}  // namespace nd
