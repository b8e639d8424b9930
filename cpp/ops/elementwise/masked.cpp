#include "ops/elementwise/masked.h"

#include "ops/common/literals.h"
#include "ops/creation/copy.h"
#include "ops/creation/filling.h"
#include "ops/elementwise/time_resolver.h"
#include "ops/elementwise/where_and_clip.h"
#include "runtime/error.h"

namespace nd {
namespace {

Tensor selectedOrZero(const Tensor& mask, const Tensor& values) {
  return where(mask, values, zeros({}, values.dtype()));
}

}  // namespace

MaybeTensor maskOf(const Tensor* where) {
  if (where == nullptr) return std::nullopt;
  if (where->dtype() != Type::Bool && !(where->isLiteral() && where->dtype().isReal())) {
    fail(ErrorKind::Type, "where must be bools, got {}", where->dtype());
  }
  if (where->ndim() == 0 && valueOf<bool>(*where)) return std::nullopt;
  return converted(*where, Type::Bool);
}

Tensor deliverWhere(const Tensor& result, const MaybeTensor& out, const MaybeTensor& where) {
  const MaybeTensor mask = maskOf(pointerTo(where));
  if (!mask) return deliver(result, out);
  if (!out) return selectedOrZero(*mask, result);
  requireOutput(*out, broadcastShapes(broadcastShapes(result.shape(), mask->shape()), out->shape()));
  requireCast(result.dtype(), out->dtype(), Casting::SameKind);
  copyWhere(*out, result, *mask);
  return *out;
}

Tensor applyWhere(const Ufunc& function, std::span<const Tensor* const> inputs, const MaybeTensor& out,
                  std::optional<DType> dtype, const MaybeTensor& where) {
  const MaybeTensor mask = maskOf(pointerTo(where));
  if (!mask) return apply(function, {inputs, pointerTo(out), dtype});
  // Every element is computed, since that is quicker than picking them out. So those that are not selected become
  // zeros first if they could be refused, like a negative exponent or a time that overflows.
  const bool mayRefuse = function.rules.intercept != nullptr || involvesTimes(inputs);
  std::array<MaybeTensor, kMaxOperands> harmless;
  std::array<const Tensor*, kMaxOperands> operands{};
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const Tensor& input = *inputs[i];
    operands[i] = &input;
    if (mayRefuse && input.ndim() > 0 && !input.dtype().isInexact()) {
      operands[i] = &harmless[i].emplace(selectedOrZero(*mask, input));
    }
  }
  return deliverWhere(apply(function, {std::span(operands).first(inputs.size()), nullptr, dtype}), out, mask);
}

}  // namespace nd
