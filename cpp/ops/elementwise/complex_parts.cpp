#include "ops/elementwise/complex_parts.h"

#include "core/limits.h"
#include "ops/common/literals.h"
#include "ops/creation/filling.h"
#include "ops/reduction/reductions.h"
#include "ops/shape/views.h"

namespace nd {

Tensor real(const Tensor& a) { return a.reinterpreted(a.dtype().real()); }

Tensor imag(const Tensor& a) {
  requireNumeric(a.dtype());
  const DType part = a.dtype().real();
  if (a.dtype().isComplex()) return a.reinterpreted(part, part.itemsize());
  return broadcastTo(astype(Tensor::scalar(false), part), a.shape());
}

Tensor iscomplex(const Tensor& a) {
  return a.dtype().isComplex() ? astype(imag(a), Type::Bool) : zeros(a.shape(), Type::Bool);
}

Tensor isreal(const Tensor& a) {
  requireNumeric(a.dtype());
  const Tensor flags = iscomplex(a);
  return applyInto<"logicalNot">(flags, flags);
}

Tensor realIfClose(const Tensor& a, double tolerance) {
  if (!a.dtype().isComplex()) return a;
  if (tolerance > 1) tolerance *= floatLimits(a.dtype()).eps;
  return allTrue(apply<"less">(apply<"absolute">(imag(a)), weakFloat(tolerance))) ? real(a) : a;
}

}  // namespace nd
