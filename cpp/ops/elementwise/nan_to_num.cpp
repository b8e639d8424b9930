#include "ops/elementwise/nan_to_num.h"

#include "core/limits.h"
#include "ops/common/literals.h"
#include "ops/creation/copy.h"
#include "ops/elementwise/complex_parts.h"
#include "ops/elementwise/ufunc.h"
#include "ops/elementwise/where_and_clip.h"
#include "ops/shape/views.h"

namespace nd {

Tensor nanToNum(const Tensor& x, bool copies, const Tensor& nan, const MaybeTensor& posinf, const MaybeTensor& neginf) {
  if (!x.dtype().isInexact()) return copies ? copy(x, Order::Keep) : x;
  const DType dtype = x.dtype().real();
  const double largest = floatLimits(dtype).max;
  const auto replaced = [&](const Tensor& part, const Tensor& mask, const Tensor& value) {
    requireCast(value.dtype(), dtype, Casting::SameKind);
    return where(mask, converted(value, dtype).broadcast(x.shape()), part);
  };
  const auto cleaned = [&](const Tensor& part) {
    Tensor result = replaced(part, apply<"isnan">(part), nan);
    const Tensor above = apply<"greater">(part, weakFloat(largest));
    result = replaced(result, above, posinf.value_or(weakFloat(largest)));
    return replaced(result, apply<"less">(part, weakFloat(-largest)), neginf.value_or(weakFloat(-largest)));
  };
  if (!x.dtype().isComplex()) return deliver(cleaned(real(x)), copies ? std::nullopt : MaybeTensor(x));
  Tensor result = copies ? emptyLike(x, x.dtype()) : x;
  assign(real(result), cleaned(real(x)));
  assign(imag(result), cleaned(imag(x)));
  return result;
}

}  // namespace nd
