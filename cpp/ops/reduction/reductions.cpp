#include "ops/reduction/reductions.h"

#include <utility>

#include "iter/reduce.h"
#include "kernels/elementwise/cast.h"
#include "kernels/integer_sum.h"
#include "ops/common/literals.h"
#include "ops/creation/copy.h"
#include "ops/shape/views.h"
#include "runtime/error.h"

namespace nd {
namespace {

constexpr Index kFirstPartToSettle = 1 << 12;

MaybeTensor startingValue(const Ufunc& function, const MaybeTensor& initial, DType dtype) {
  if (initial && initial->ndim() > 0)
    fail(ErrorKind::Value, "initial must be a scalar, got shape {}", initial->shape());
  if (initial) return astype(*initial, dtype);
  if (function.rules.identity) return astype(Tensor::scalar(*function.rules.identity), dtype);
  return std::nullopt;
}

Tensor extremeTime(const Ufunc& function, const Tensor& a, const ReduceOptions& options) {
  // NaT wins in `maximum` and `minimum`, and loses in the other two.
  const bool isNatHighest = &function == &ufunc<"maximum">() || &function == &ufunc<"fmin">();
  ReduceOptions onRanks = {.axes = options.axes, .keepdims = options.keepdims};
  if (options.initial) onRanks.initial = timeRanks(astype(*options.initial, a.dtype()), isNatHighest);
  const Tensor rank = reduce(function, timeRanks(a, isNatHighest), onRanks);
  const Tensor count = isNatHighest ? apply<"add">(rank, weakInteger(1)) : rank;
  return deliver(count.reinterpreted(a.dtype()), options.out);
}

// `any` is settled by one true element and `all` by one false one, so a long tensor is read in growing parts until
// then.
Tensor reduceUntilSettled(const Tensor& a, bool settling, const ReduceLoops& loops) {
  constexpr Index kGrowth = 16;
  const Tensor flat = a.view({a.size()}, {a.itemsize()});
  for (Index done = 0, length = kFirstPartToSettle;;
       done += length, length = std::min<std::int64_t>(std::int64_t{kGrowth} * length, a.size() - done)) {
    const Tensor part = reduceElements(flat.sliced(0, done, length), AxisSet().set(0), loops);
    if (valueOf<bool>(part) == settling || done + length == a.size()) return reshape(part, Shape::filled(a.ndim(), 1));
  }
}

bool picksExtreme(const Ufunc& function) {
  return &function == &ufunc<"maximum">() || &function == &ufunc<"minimum">() || &function == &ufunc<"fmax">() ||
         &function == &ufunc<"fmin">();
}

}  // namespace

Tensor timeRanks(const Tensor& times, bool isNatHighest) {
  const Tensor counts = times.reinterpreted(Type::Int64);
  // NaT is the lowest int64, so subtracting 1 wraps it round to the highest.
  return isNatHighest ? apply<"subtract">(counts, weakInteger(1)) : counts;
}

Resolution resolveReduction(const Ufunc& function, const Tensor& a, const ReduceOptions& options) {
  requireNumeric(a.dtype());
  DType dtype = a.dtype();
  if (options.dtype) {
    dtype = *options.dtype;
  } else if (options.out) {
    dtype = promoteTypes(dtype, options.out->dtype());
  } else if (function.rules.widensSums && !dtype.isInexact()) {
    dtype = dtype.kind() == Kind::Unsigned ? Type::UInt64 : Type::Int64;
  }
  const Tensor sample = a.view({0}, {0}).reinterpreted(dtype);
  const Tensor* const operands[] = {&sample, &sample};
  return resolve(function, {operands, nullptr, options.dtype});
}

AxisSet reducedAxes(const Tensor& a, const MaybeAxes& axes) {
  if (a.ndim() == 0 && (axes == Axes{0} || axes == Axes{-1})) return {};
  return selectAxes(axes, a.ndim());
}

Tensor reduce(const Ufunc& function, const Tensor& a, const ReduceOptions& options) {
  if (a.dtype().isTime() && picksExtreme(function) && !options.dtype) return extremeTime(function, a, options);
  const AxisSet axes = reducedAxes(a, options.axes);
  const Resolution chosen = resolveReduction(function, a, options);
  const MaybeTensor start = startingValue(function, options.initial, chosen.operands);
  const auto finish = [&](const Tensor& kept) {
    return finishReduction(converted(kept, chosen.result), axes, options.keepdims, options.out);
  };
  if (reducedCount(a.shape(), axes) == 0) {
    if (!start)
      fail(ErrorKind::Value, "cannot reduce an empty axis of shape {}: {} has no identity", a.shape(), function.name);
    return finish(copy(start->broadcast(keptShape(a.shape(), axes))));
  }
  const bool roundsFirst = chosen.operands.isNarrow() && !canCast(a.dtype(), chosen.operands);
  ReduceLoops loops = {chosen.computed, chosen.loop.loop, chosen.loop.fold, kernels::castItems};
  loops.computed = options.computed;
  if (&function == &ufunc<"add">()) loops.foldUncast = kernels::wideningSum(a.dtype(), chosen.computed);
  const bool isAny = &function == &ufunc<"logicalOr">();
  const bool maySettleEarly = a.size() > kFirstPartToSettle && (isAny || &function == &ufunc<"logicalAnd">()) &&
                              chosen.computed == Type::Bool && std::cmp_equal(axes.count(), a.ndim()) &&
                              a.isContiguous() && options.computed == nullptr;
  const Tensor total = maySettleEarly ? reduceUntilSettled(a, isAny, loops)
                                      : reduceElements(roundsFirst ? astype(a, chosen.operands) : a, axes, loops);
  // For floats even the identity must be applied, since it changes -0.0: NumPy's sum of -0.0 is 0.0.
  if (start && (options.initial || chosen.computed.isInexact())) {
    const Tensor* const operands[] = {&*start, &total};
    apply(function, {operands, &total});
  }
  return finish(total);
}

bool anyTrue(const Tensor& a) { return valueOf<bool>(reduce(ufunc<"logicalOr">(), a)); }
bool allTrue(const Tensor& a) { return valueOf<bool>(reduce(ufunc<"logicalAnd">(), a)); }

Tensor finishReduction(const Tensor& kept, AxisSet axes, bool keepdims, const MaybeTensor& out) {
  return deliver(keepdims ? kept : withoutAxes(kept, axes), out, Casting::Unsafe);
}

Index reducedCount(const Shape& shape, AxisSet axes) { return keptShape(shape, ~axes).product(); }

}  // namespace nd
