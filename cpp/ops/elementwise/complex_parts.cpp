#include "ops/elementwise/complex_parts.h"

#include "ops/shape/views.h"

namespace nd {

Tensor real(const Tensor& a) { return a.reinterpreted(a.dtype().real()); }

Tensor imag(const Tensor& a) {
  requireNumeric(a.dtype());
  const DType part = a.dtype().real();
  if (a.dtype().isComplex()) return a.reinterpreted(part, part.itemsize());
  return broadcastTo(astype(Tensor::scalar(false), part), a.shape());
}

}  // namespace nd
