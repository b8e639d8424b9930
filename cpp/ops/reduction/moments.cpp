#include "ops/reduction/moments.h"

#include "iter/reduce.h"
#include "kernels/elementwise/arithmetic.h"
#include "kernels/elementwise/cast.h"
#include "kernels/elementwise/make_loops.h"
#include "ops/common/literals.h"
#include "ops/creation/copy.h"
#include "ops/elementwise/complex_parts.h"
#include "ops/shape/views.h"
#include "runtime/error.h"

namespace nd {
namespace {

// How many elements go into each result, less `ddof` but not below zero, as float64. The axes are kept.
Tensor countOf(const Tensor& a, const ReduceOptions& options, double ddof = 0) {
  if (const MaybeTensor mask = maskFor(a, options)) {
    const Tensor count = sum(*mask, {.axes = options.axes, .keepdims = true});
    return apply<"maximum">(apply<"subtract">(count, weakFloat(ddof)), weakFloat(0));
  }
  const Index count = reducedCount(a.shape(), selectAxes(options.axes, a.ndim()));
  return Tensor::scalar(std::max(0.0, static_cast<double>(count) - ddof));
}

// Numbers are divided in float64, where every count is exact, and then rounded once. Times are divided as integers.
Tensor divided(const Tensor& total, const Tensor& count, DType dtype) {
  return converted(apply<"divide">(total, dtype.isTime() ? astype(count, Type::Int64) : count), dtype);
}

DType momentType(const Tensor& a, const ReduceOptions& options) { return options.dtype.value_or(inexactOf(a.dtype())); }

// The mean with its axes kept, summed in `working` and rounded to `dtype`.
Tensor keptMean(const Tensor& a, const ReduceOptions& options, DType working, DType dtype) {
  const Tensor count = countOf(a, options);
  const ReduceOptions summing = {
      .axes = options.axes, .dtype = working, .keepdims = true, .where = options.where, .computed = options.computed};
  return divided(sum(a, summing), count, dtype);
}

Tensor sumOfSquares(const Tensor& a, const Tensor& centre, AxisSet axes, const Computed* computed) {
  static constexpr kernels::Loops kSquares = kernels::binary<kernels::SquaredDifference>(kFloats);
  const DType dtype = centre.dtype();
  if (dtype.isComplex())
    return apply<"add">(sumOfSquares(real(a), real(centre), axes, computed),
                        sumOfSquares(imag(a), imag(centre), axes, computed));
  if (a.size() == 0) return copy(astype(Tensor::scalar(0), dtype).broadcast(centre.shape()));
  const kernels::TypedLoop& add = ufunc<"add">().loops[dtype];
  return reduceElements(a, axes,
                        {dtype, add.loop, add.fold, kernels::castItems, kSquares[dtype].loop, &centre, computed});
}

// Two passes, mean first: a single one would cancel away the digits of data far from zero.
Tensor spread(const Tensor& a, const ReduceOptions& options, double ddof, bool takesRoot) {
  const AxisSet axes = selectAxes(options.axes, a.ndim());
  requireNumeric(a.dtype());
  const DType dtype = momentType(a, options);
  if (!dtype.isInexact()) fail(ErrorKind::Type, "dtype must be a floating or complex type, got {}", dtype);
  const DType working = a.dtype().isComplex() ? promoteTypes(dtype, Type::Complex64) : dtype.real().widened();
  const Tensor centre = keptMean(a, options, working, working);
  const Tensor squares = sumOfSquares(withUnselectedAs(centre, a, options, working), centre, axes, options.computed);
  const Tensor result = divided(squares, countOf(a, options, ddof), working.real());
  if (takesRoot) applyInto<"sqrt">(result, result);
  return finishReduction(converted(result, options.dtype.value_or(dtype.real())), axes, options.keepdims, options.out);
}

}  // namespace

Tensor mean(const Tensor& a, const ReduceOptions& options) {
  if (a.dtype().type() == Type::DateTime) fail(ErrorKind::Type, "dates have no sum: subtract one date from all first");
  const DType dtype = momentType(a, options);
  return finishReduction(keptMean(a, options, dtype.widened(), dtype), selectAxes(options.axes, a.ndim()),
                         options.keepdims, options.out);
}

double eitherDdof(double ddof, std::optional<double> correction) {
  if (correction && ddof != 0) fail(ErrorKind::Value, "give either ddof or correction, not both");
  return correction.value_or(ddof);
}

Tensor variance(const Tensor& a, const ReduceOptions& options, double ddof) { return spread(a, options, ddof, false); }

Tensor standardDeviation(const Tensor& a, const ReduceOptions& options, double ddof) {
  return spread(a, options, ddof, true);
}

}  // namespace nd
