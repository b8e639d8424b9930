#include "ops/elementwise/ufunc_methods.h"

#include <cmath>

#include "iter/reduce.h"
#include "kernels/elementwise/cast.h"
#include "kernels/sequential.h"
#include "ops/common/integers.h"
#include "ops/common/literals.h"
#include "ops/creation/copy.h"
#include "ops/creation/filling.h"
#include "ops/creation/ranges.h"
#include "ops/elementwise/masked.h"
#include "ops/elementwise/time_resolver.h"
#include "ops/reduction/accumulate.h"
#include "ops/shape/axes.h"
#include "ops/shape/joining.h"
#include "ops/shape/views.h"
#include "runtime/error.h"

namespace nd {
namespace {

// For the functions whose order does not matter, but which are reduced too seldom to have a fold.
MaybeTensor identityOf(const Ufunc& function) {
  if (function.name == "hypot" || function.name == "gcd") return weakInteger(0);
  if (function.name.starts_with("logaddexp")) return weakFloat(-INFINITY);
  return std::nullopt;
}

// The reduced axes as one, in front of the others.
Tensor withAxesInFront(const Tensor& a, AxisSet axes) {
  Tensor moved = a;
  Shape shape = {reducedCount(a.shape(), axes)};
  for (int axis = 0, placed = 0; axis < a.ndim(); ++axis) {
    if (axes[axis]) {
      moved = moved.moved(axis, placed++);
    } else {
      shape.append(a.shape(axis));
    }
  }
  return reshape(moved, shape);
}

// NumPy makes an array of a scalar here. One that the dtype holds exactly gives the same results, and needs no casts.
Tensor operandBeside(DType dtype, const Tensor& value) {
  if (value.weak() == Weak::No) return value;
  const bool fits = value.weak() == Weak::Integer ? dtype != Type::Bool && sideOutOfRange(value, dtype) == 0
                                                  : value.weak() == Weak::Float && dtype.isInexact();
  const bool isExact = fits && valueOf<double>(astype(value, dtype)) == valueOf<double>(value);
  return isExact ? value : asPythonArray(value);
}

// The byte offset of each selected element from the start of the plan's view, in C order.
Tensor offsetsOf(const IndexPlan& plan) {
  const Tensor& view = plan.view;
  Tensor offsets = plan.offsets.value_or(Tensor::scalar(std::int32_t{0}));
  for (int axis = 0; axis < view.ndim(); ++axis) {
    if (view.stride(axis) == 0) continue;
    const Tensor steps = apply<"multiply">(iota(view.shape(axis)), weakInteger(view.stride(axis)));
    offsets = apply<"add">(offsets, alongAxis(steps, axis, view.ndim()));
  }
  return contiguous(offsets.broadcast(view.shape()));
}

void updateInTurn(const Ufunc& function, const Resolution& chosen, const IndexPlan& plan, const Tensor& value,
                  decltype(kernels::SequentialLoops::update) update) {
  const Tensor offsets = offsetsOf(plan);
  const Tensor typed = astype(value.weak() == Weak::No ? value : astype(value, chosen.operands), chosen.computed);
  const Tensor stretched = typed.broadcast(offsets.shape());
  const Tensor values = typed.size() == 1 ? typed : contiguous(stretched);
  const Index valueStride = typed.size() == 1 ? 0 : values.itemsize();
  const DType held = plan.view.dtype();
  if (update != nullptr && held == chosen.computed) {
    return update(plan.view.data(), offsets.items<const std::int32_t>(), values.data(), valueStride);
  }
  char* next = values.data();
  for (const std::int32_t offset : offsets.items<std::int32_t>()) {
    alignas(16) char item[16];
    alignas(16) char result[16];
    kernels::castItems(held, chosen.computed, plan.view.data() + offset, item, 1);
    runLoop(function, chosen, item, next, result, 1);
    kernels::castItems(chosen.loop.result, held, result, plan.view.data() + offset, 1);
    next += valueStride;
  }
}

// The counts are updated in a copy, which an overflow would leave half done.
void updateTimes(const Ufunc& function, const Tensor& a, const std::vector<IndexPart>& index, const Tensor& value) {
  const Tensor* const operands[] = {&a, &value};
  const std::optional<TimeResolution> times = resolveTimes(function, {operands, nullptr, a.dtype()});
  if (!times || times->types[0] != a.dtype()) {
    fail(ErrorKind::Type, "{} with {} does not give the same dtype", a.dtype(), value.dtype());
  }
  const Tensor counts = copy(a).reinterpreted(Type::Int64);
  updateInTurn(function, {Type::Int64, Type::Int64, Type::Int64, times->row.loop}, planIndex(counts, index),
               asTimeOperand(value, times->types[1]).reinterpreted(Type::Int64), nullptr);
  assign(a, counts.reinterpreted(a.dtype()));
}

// For a function that has no identity to stand in for the elements that are not selected.
Tensor reduceSelectedInTurn(const Ufunc& function, const Tensor& steps, const Tensor& mask, const Tensor& start) {
  const Tensor total = full(steps.shape().slice(1, steps.ndim()), start, steps.dtype());
  for (Index i = 0; i < steps.shape(0); ++i) {
    const Tensor step = steps.selected(0, i);
    applyWhere(function, std::array{&total, &step}, total, std::nullopt, mask.selected(0, i));
  }
  return total;
}

}  // namespace

Tensor ufuncReduce(const Ufunc& function, const Tensor& a, const ReduceOptions& options) {
  const AxisSet axes = reducedAxes(a, options.axes);
  const MaybeTensor identity = identityOf(function);
  const Resolution chosen = resolveReduction(function, a, options);
  if (chosen.loop.fold != nullptr) return reduce(function, a, options);
  // A function that changes the dtype is refused below, whatever the axes.
  if (axes.count() > 1 && !identity && chosen.result == chosen.operands)
    fail(ErrorKind::Value, "the order matters, so only one axis can be reduced");

  const auto finish = [&](const Tensor& last) {
    return finishReduction(reshape(last, keptShape(a.shape(), axes)), axes, options.keepdims, options.out);
  };
  const MaybeTensor& start = options.initial ? options.initial : identity;
  if (start && start->ndim() > 0) fail(ErrorKind::Value, "initial must be a scalar, got shape {}", start->shape());
  Tensor steps = withAxesInFront(identity ? withUnselectedAs(identity, a, options, chosen.operands) : a, axes);
  if (const MaybeTensor mask = identity ? std::nullopt : maskFor(a, options)) {
    return finish(reduceSelectedInTurn(function, converted(steps, chosen.operands), withAxesInFront(*mask, axes),
                                       startForMask(start)));
  }
  if (start) {
    Shape layer = steps.shape();
    layer[0] = 1;
    steps = concatenate({astype(*start, chosen.operands).broadcast(layer), converted(steps, chosen.operands)});
  }
  const Tensor totals = accumulate(function, converted(steps, chosen.operands));
  if (totals.shape(0) == 0)
    fail(ErrorKind::Value, "cannot reduce an empty axis of shape {} without initial", a.shape());
  return finish(copy(totals.selected(0, totals.shape(0) - 1)));
}

Tensor ufuncOuter(const Ufunc& function, const Tensor& a, const Tensor& b, const MaybeTensor& out,
                  std::optional<DType> dtype, const MaybeTensor& where) {
  const std::vector<Tensor> both = asPythonArrays({a, b});
  Tensor left = both[0];
  for (int axis = 0; axis < b.ndim(); ++axis) left = left.expanded(left.ndim());
  const Tensor* const operands[] = {&left, &both[1]};
  return applyWhere(function, operands, out, dtype, where);
}

void ufuncAt(const Ufunc& function, const Tensor& a, const std::vector<IndexPart>& index, const Tensor& value) {
  requireWritable(a);
  if (a.dtype().isTime()) return updateTimes(function, a, index, value);
  requireNumeric(a.dtype());
  requireNumeric(value.dtype());
  const Tensor operand = operandBeside(a.dtype(), value);
  const Tensor* const operands[] = {&a, &operand};
  const Resolution chosen = resolve(function, {operands});
  vetOperands(function, operand, operand, chosen.operands);
  // Narrow floats accumulate in float32, and are rounded once.
  const bool widens = a.dtype().isNarrow() && chosen.computed != a.dtype();
  const Tensor working = widens ? astype(a, a.dtype().widened()) : a;
  updateInTurn(function, chosen, planIndex(working, index), operand,
               kernels::sequentialLoops(function.name, working.dtype()).update);
  if (widens) assign(a, working);
}

}  // namespace nd
