#include "ops/reduction/cumulative.h"

#include "ops/creation/copy.h"
#include "ops/creation/filling.h"
#include "ops/reduction/accumulate.h"
#include "ops/shape/joining.h"
#include "ops/shape/views.h"
#include "runtime/error.h"

namespace nd {

Tensor runningTotals(const Ufunc& function, const Tensor& a, std::optional<int> axis, std::optional<DType> dtype,
                     const MaybeTensor& out) {
  return accumulate(function, axis && a.ndim() > 0 ? a : ravel(a), axis.value_or(0), dtype, out);
}

Tensor cumulative(const Ufunc& function, const Tensor& a, std::optional<int> axis, std::optional<DType> dtype,
                  const MaybeTensor& out, bool includeInitial) {
  if (!axis && a.ndim() > 1) fail(ErrorKind::Value, "an axis is needed for shape {}", a.shape());
  if (!includeInitial) return runningTotals(function, a, axis, dtype, out);
  if (out && !dtype) dtype = promoteTypes(a.dtype(), out->dtype());
  const Tensor totals = runningTotals(function, a, axis, dtype);
  const int along = normalizeAxis(axis.value_or(0), totals.ndim());
  Shape shape = totals.shape();
  shape[along] = 1;
  const Tensor initial = full(shape, Tensor::scalar(function.rules.identity.value()), totals.dtype());
  return deliver(concatenate({initial, totals}, along), out, Casting::Unsafe);
}

}  // namespace nd
