#include "ops/elementwise/composite_math.h"

#include <array>
#include <cmath>
#include <numbers>

#include "core/limits.h"
#include "ops/common/literals.h"
#include "ops/creation/copy.h"
#include "ops/elementwise/complex_parts.h"
#include "ops/elementwise/masked.h"
#include "ops/elementwise/ufunc.h"
#include "ops/elementwise/where_and_clip.h"
#include "ops/shape/views.h"
#include "runtime/error.h"
#include "runtime/host.h"

namespace nd {
namespace {

// By repeated products, which beyond 1e22 round as NumPy's do.
double powerOfTen(int exponent) {
  double power = 1;
  for (; exponent > 0 && !std::isinf(power); --exponent) power *= 10;
  return power;
}

void roundInPlace(const Tensor& values, int decimals) {
  const Tensor factor = weakFloat(powerOfTen(std::abs(decimals)));
  const Tensor* const operands[] = {&values, &factor};
  apply(decimals > 0 ? ufunc<"multiply">() : ufunc<"divide">(), {operands, &values});
  applyInto<"rint">(values, values);
  apply(decimals > 0 ? ufunc<"divide">() : ufunc<"multiply">(), {operands, &values});
}

// For a second result of `otherItemsize` bytes an element, or by default of the first one's dtype.
void requireRoomForBoth(const Ufunc& first, std::span<const Tensor* const> operands, Index otherItemsize = 0) {
  const Index itemsize = resolve(first, {operands}).result.itemsize();
  const Index count = checkedCount(broadcastShapes(operands.front()->shape(), operands.back()->shape()), itemsize);
  requireRoom(static_cast<double>(count) * (itemsize + (otherItemsize > 0 ? otherItemsize : itemsize)));
}

// Neither is written unless both can be.
TwoResults deliverBoth(const Tensor& first, const Tensor& second, const TwoOutputs& out, const MaybeTensor& where) {
  if (!out) return {deliverWhere(first, {}, where), deliverWhere(second, {}, where)};
  if (out->size() != 2) fail(ErrorKind::Value, "out must be a pair, got {} tensors", out->size());
  if (const MaybeTensor& last = out->back()) {
    requireOutput(*last, second.shape());
    requireCast(second.dtype(), last->dtype(), Casting::SameKind);
  }
  return {deliverWhere(first, out->front(), where), deliverWhere(second, out->back(), where)};
}

}  // namespace

Tensor roundTo(const Tensor& a, int decimals, const MaybeTensor& out) {
  const DType dtype = a.dtype();
  if (dtype.isInteger() && decimals >= 0) return deliver(copy(a, Order::Keep), out);
  if (decimals == 0) return deliver(apply<"rint">(a), out);
  if (dtype == Type::Bool || !dtype.isNumeric())
    fail(ErrorKind::Type, "cannot round {} to {} decimals", dtype, decimals);
  const Tensor values = astype(a, inexactOf(dtype).widened());
  roundInPlace(real(values), decimals);
  if (dtype.isComplex()) roundInPlace(imag(values), decimals);
  return deliver(converted(values, dtype), out);
}

Tensor sinc(const Tensor& x) {
  requireNumeric(x.dtype());
  const DType dtype = inexactOf(x.dtype());
  const Tensor arc = apply<"multiply">(converted(x, dtype.widened()), weakFloat(std::numbers::pi));
  const Tensor divisor = where(arc, arc, weakFloat(dtype.isComplex() ? 1e-20 : floatLimits(arc.dtype()).eps));
  const Tensor sine = apply<"sin">(divisor);
  return converted(applyInto<"divide">(sine, sine, divisor), dtype);
}

Tensor angle(const Tensor& z, bool degrees) {
  const Tensor x = real(z);
  const Tensor y = z.dtype().isComplex() ? imag(z) : weakInteger(0);
  const Tensor* const operands[] = {&y, &x};
  const Resolution chosen = resolve(ufunc<"arctan2">(), {operands});
  const Tensor result = apply(ufunc<"arctan2">(), {operands, nullptr, chosen.computed});
  if (degrees) applyInto<"multiply">(result, result, weakFloat(180 / std::numbers::pi));
  return converted(result, chosen.result);
}

TwoResults divmod(const Tensor& a, const Tensor& b, const TwoOutputs& out, const MaybeTensor& where) {
  requireRoomForBoth(ufunc<"floorDivide">(), std::array{&a, &b});
  return deliverBoth(apply<"floorDivide">(a, b), apply<"remainder">(a, b), out, where);
}

TwoResults fractionAndWhole(const Tensor& x, const TwoOutputs& out, const MaybeTensor& where) {
  requireRoomForBoth(ufunc<"fraction">(), std::array{&x});
  const Tensor fraction = apply<"fraction">(x);
  return deliverBoth(fraction, apply<"trunc">(converted(x, fraction.dtype())), out, where);
}

TwoResults mantissaAndExponent(const Tensor& x, const TwoOutputs& out, const MaybeTensor& where) {
  requireRoomForBoth(ufunc<"mantissa">(), std::array{&x}, sizeof(std::int32_t));
  return deliverBoth(apply<"mantissa">(x), apply<"exponent">(x), out, where);
}

}  // namespace nd
