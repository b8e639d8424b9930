#include "ops/elementwise/closeness.h"

#include <algorithm>
#include <array>

#include "ops/creation/copy.h"
#include "ops/elementwise/ufunc.h"
#include "ops/reduction/reductions.h"
#include "runtime/error.h"

namespace nd {
namespace {

Tensor sameValues(const Tensor& a, const Tensor& b, bool equalNan) {
  Tensor equal = apply<"equal">(a, b);
  if (!equalNan) return equal;
  return applyInto<"logicalOr">(equal, equal, apply<"logicalAnd">(apply<"notEqual">(a, a), apply<"notEqual">(b, b)));
}

}  // namespace

bool arrayEqual(const Tensor& a, const Tensor& b, bool equalNan) {
  return a.shape() == b.shape() && allTrue(sameValues(converted(a, a.dtype()), converted(b, b.dtype()), equalNan));
}

bool arrayEquiv(const Tensor& a, const Tensor& b) {
  for (int back = 1; back <= std::min(a.ndim(), b.ndim()); ++back) {
    const Index first = a.shape(a.ndim() - back);
    const Index second = b.shape(b.ndim() - back);
    if (first != second && first != 1 && second != 1) return false;
  }
  const Shape shape = broadcastShapes(a.shape(), b.shape());
  return arrayEqual(a.broadcast(shape), b.broadcast(shape));
}

Tensor isclose(const Tensor& a, const Tensor& b, const Tensor& rtol, const Tensor& atol, bool equalNan) {
  requireNumeric(a.dtype());
  requireNumeric(b.dtype());
  const DType natural = b.weak() == Weak::No ? b.dtype() : resultType(std::array{a, b});
  const Tensor reference = converted(converted(b, inexactOf(natural)), inexactOf(natural).widened());
  const Tensor allowed = apply<"add">(atol, apply<"multiply">(rtol, apply<"absolute">(reference)));
  const Tensor near = apply<"lessEqual">(apply<"absolute">(apply<"subtract">(a, reference)), allowed);
  applyInto<"logicalAnd">(near, near, apply<"isfinite">(reference));
  return applyInto<"logicalOr">(near, near, sameValues(a, reference, equalNan));
}

bool allclose(const Tensor& a, const Tensor& b, const Tensor& rtol, const Tensor& atol, bool equalNan) {
  return allTrue(isclose(a, b, rtol, atol, equalNan));
}

Tensor checkedFinite(const Tensor& a) {
  if (a.dtype().isInexact() && !allTrue(apply<"isfinite">(a)))
    fail(ErrorKind::Value, "the {} tensor of shape {} holds an infinity or a NaN", a.dtype(), a.shape());
  return a;
}

}  // namespace nd
