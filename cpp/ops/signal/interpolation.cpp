#include "ops/signal/interpolation.h"

#include <cmath>

#include "kernels/interpolation.h"
#include "ops/common/literals.h"
#include "ops/creation/copy.h"
#include "ops/elementwise/complex_parts.h"
#include "ops/elementwise/ufunc.h"
#include "ops/indexing/take.h"
#include "ops/shape/joining.h"
#include "ops/shape/views.h"
#include "ops/sorting/sorting.h"
#include "runtime/error.h"

namespace nd {
namespace {

Tensor safelyAs(const Tensor& a, DType dtype) {
  requireCast(a.dtype(), dtype, Casting::Safe);
  return contiguous(a, dtype);
}

// With the last point also one period before the first, and the first one period after the last.
Tensor wrappedAround(const Tensor& points, double period) {
  const Tensor last = points.sliced(0, points.size() - 1, 1);
  const Tensor first = points.sliced(0, 0, 1);
  return concatenate({apply<"subtract">(last, weakFloat(period)), points, apply<"add">(first, weakFloat(period))});
}

}  // namespace

Tensor interp(const Tensor& x, const Tensor& xp, const Tensor& fp, const MaybeTensor& left, const MaybeTensor& right,
              std::optional<double> period) {
  if (period == 0) fail(ErrorKind::Value, "period must not be zero");
  const DType dtype = fp.dtype().isComplex() ? Type::Complex128 : Type::Float64;
  Tensor queries = safelyAs(x, Type::Float64);
  Tensor xs = safelyAs(xp, Type::Float64);
  Tensor ys = safelyAs(fp, dtype);
  if (xs.ndim() != 1 || xs.shape() != ys.shape())
    fail(ErrorKind::Value, "xp and fp must be vectors of one length, got shapes {} and {}", xp.shape(), fp.shape());
  if (x.size() == 0) return Tensor::empty(x.shape(), dtype);
  if (xs.size() == 0) fail(ErrorKind::Value, "xp and fp must not be empty");
  if (period) {
    const Tensor cycle = weakFloat(std::abs(*period));
    queries = apply<"remainder">(queries, cycle);
    xs = apply<"remainder">(xs, cycle);
    const Tensor order = argsort(xs);
    xs = wrappedAround(take(xs, order), std::abs(*period));
    ys = wrappedAround(take(ys, order), 0);
  }

  const auto beyond = [&](const MaybeTensor& given, Index end) {
    if (!given || period) return ys.selected(0, end);
    if (given->size() != 1) fail(ErrorKind::Type, "left and right must be scalars, got shape {}", given->shape());
    return safelyAs(*given, dtype);
  };
  const Tensor below = beyond(left, 0);
  const Tensor above = beyond(right, ys.size() - 1);
  const auto interpolated = [&](Tensor (*part)(const Tensor&)) {
    Tensor result = Tensor::empty(x.shape(), Type::Float64);
    kernels::interpolate({xs.items<double>(), contiguous(part(ys)).items<double>(), valueOf<double>(part(below)),
                          valueOf<double>(part(above))},
                         queries.items<double>(), result.items<double>());
    return result;
  };
  if (!dtype.isComplex()) return interpolated(real);
  Tensor result = astype(interpolated(real), dtype);
  assign(imag(result), interpolated(imag));
  return result;
}

}  // namespace nd
