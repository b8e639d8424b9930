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
  const Tensor* where = nullptr;       // Selects the elements that count.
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

// The options' `where` as bools in the shape of `a`, or nothing if it selects everything.
MaybeTensor maskFor(const Tensor& a, const ReduceOptions& options);
// What a reduction with `where` starts from. A ValueError if there is nothing.
const Tensor& startForMask(const MaybeTensor& start);
// `a` in the dtype, with a value that changes no result wherever `where` is false. Without `where`, `a` itself.
Tensor withUnselectedAs(const MaybeTensor& neutral, const Tensor& a, const ReduceOptions& options, DType dtype);

// Takes a result that still has its reduced axes, drops them unless they are to be kept, and fills `out`.
Tensor finishReduction(const Tensor& kept, AxisSet axes, bool keepdims, const MaybeTensor& out);

// The number of elements that go into each result.
Index reducedCount(const Shape& shape, AxisSet axes);

}  // namespace nd
