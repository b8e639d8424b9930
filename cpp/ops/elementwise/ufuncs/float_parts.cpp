#include "kernels/elementwise/float_parts.h"

#include "kernels/elementwise/make_loops.h"
#include "ops/common/integers.h"
#include "ops/creation/copy.h"
#include "ops/elementwise/ufuncs/tables.h"

namespace nd {
namespace {

constexpr Ufunc kScale = {"ldexp", kernels::binary<kernels::WithFallback<kernels::Ldexp>>(kFloats)};

// The exponent must be an integer, and has no say in the dtype.
MaybeTensor interceptLdexp(const UfuncCall& call, DType /*dtype*/) {
  const Tensor& x = *call.inputs[0];
  const Tensor& exponent = *call.inputs[1];
  requireCast(countsAsIntegers(exponent) ? Type::Int64 : exponent.dtype(), Type::Int64, Casting::Safe);
  const Tensor* const alone[] = {&x, &x};
  const Resolution chosen = resolve(kScale, {alone, nullptr, call.dtype});
  const Tensor value = converted(x, chosen.operands);
  const Tensor* const operands[] = {&value, &exponent};
  Tensor result = converted(apply(kScale, {operands, nullptr, chosen.computed}), chosen.result);
  if (call.out == nullptr) return result;
  assign(*call.out, result);
  return *call.out;
}

}  // namespace

std::span<const Ufunc> floatPartUfuncs() {
  using namespace kernels;
  static constexpr Ufunc kTable[] = {
      {"isposinf", unary<IsSignedInf<true>>(kFloats)},
      {"isneginf", unary<IsSignedInf<false>>(kFloats)},
      {"heaviside", binary<Heaviside>(kFloats)},
      {"spacing", unary<Spacing>(kNarrowFloats + kFloats)},
      {"ldexp", kScale.loops, {.intercept = interceptLdexp}},
      // The halves of modf and frexp.
      {"fraction", unary<Fraction>(kFloats)},
      {"mantissa", unary<Mantissa>(kFloats)},
      {"exponent", unary<Exponent>(kFloats)},
  };
  return kTable;
}

}  // namespace nd
