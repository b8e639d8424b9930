#include "ops/elementwise/exact_comparison.h"

#include "kernels/elementwise/make_loops.h"
#include "kernels/ordering.h"
#include "ops/common/literals.h"
#include "ops/creation/copy.h"
#include "ops/nonnumeric/comparison.h"

namespace nd {
namespace {

constexpr Ufunc kOrder = {"order", kernels::binary<kernels::OrderSignedUnsigned>(TypeList<std::uint64_t>())};

// -1, 0 or 1 wherever `a` is below, at or above `b`. Nothing if ordinary promotion compares them correctly.
MaybeTensor orderOf(const Tensor& a, const Tensor& b) {
  if (a.weak() != Weak::No) return std::nullopt;
  if (const int side = sideOutOfRange(b, a.dtype())) {
    return Tensor::scalar(static_cast<std::int8_t>(-side)).broadcast(a.shape());
  }
  if (a.dtype().kind() != Kind::Signed || b.dtype() != Type::UInt64 || b.weak() != Weak::No) return std::nullopt;
  const Tensor bits = converted(a, Type::Int64).reinterpreted(Type::UInt64);
  const Tensor* const operands[] = {&bits, &b};
  return apply(kOrder, {operands});
}

}  // namespace

MaybeTensor compareExactly(const Ufunc& comparison, const UfuncCall& call) {
  for (const int first : {0, 1}) {
    const Tensor& a = *call.inputs[first];
    const Tensor& b = *call.inputs[1 - first];
    const MaybeTensor order = a.dtype().isNumeric() ? orderOf(a, b) : orderOfNonnumeric(comparison, a, b);
    if (!order) continue;
    const Tensor zero = Tensor::scalar(std::int8_t{0});
    const Tensor* const operands[] = {first == 0 ? &*order : &zero, first == 0 ? &zero : &*order};
    return apply(comparison, {operands, call.out, call.dtype});
  }
  return std::nullopt;
}

}  // namespace nd
