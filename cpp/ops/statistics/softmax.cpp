#include "ops/statistics/softmax.h"

#include <cmath>

#include "ops/common/literals.h"
#include "ops/creation/copy.h"
#include "ops/elementwise/where_and_clip.h"
#include "runtime/error.h"

namespace nd {
namespace {

Tensor asFloats(const Tensor& a) {
  if (!a.dtype().isReal()) fail(ErrorKind::Type, "not supported for {}", a.dtype());
  return converted(a, inexactOf(a.dtype()).widened());
}

Tensor greatest(const Tensor& x, const MaybeAxes& axes) {
  return reduce(ufunc<"maximum">(), x, {.axes = axes, .keepdims = true, .initial = weakFloat(-INFINITY)});
}

Tensor shiftedExp(const Tensor& x, const Tensor& shift) {
  const Tensor shifted = apply<"subtract">(x, shift);
  return applyInto<"exp">(shifted, shifted);
}

}  // namespace

Tensor softmax(const Tensor& a, const MaybeAxes& axes) {
  const Tensor x = asFloats(a);
  const Tensor terms = shiftedExp(x, greatest(x, axes));
  applyInto<"divide">(terms, terms, sum(terms, {.axes = axes, .keepdims = true}));
  return converted(terms, inexactOf(a.dtype()));
}

Tensor logsumexp(const Tensor& a, const MaybeAxes& axes, bool keepdims) {
  const Tensor x = asFloats(a);
  const Tensor peak = greatest(x, axes);
  // Subtracting an infinity from itself would turn an infinite answer into NaN.
  const Tensor shift = where(apply<"isfinite">(peak), peak, weakInteger(0));
  const Tensor result = apply<"add">(apply<"log">(sum(shiftedExp(x, shift), {.axes = axes, .keepdims = true})), shift);
  return finishReduction(converted(result, inexactOf(a.dtype())), selectAxes(axes, a.ndim()), keepdims, std::nullopt);
}

}  // namespace nd
