#include "ops/reduction/reductions.h"

#include <utility>

#include "iter/reduce.h"
#include "kernels/elementwise/cast.h"
#include "kernels/integer_sum.h"
#include "ops/common/literals.h"
#include "ops/creation/copy.h"
#include "ops/elementwise/masked.h"
#include "ops/elementwise/where_and_clip.h"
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

}  // namespace

MaybeTensor maskFor(const Tensor& a, const ReduceOptions& options) {
  const MaybeTensor mask = maskOf(options.where);
  return mask ? MaybeTensor(mask->broadcast(a.shape())) : std::nullopt;
}

const Tensor& startForMask(const MaybeTensor& start) {
  if (!start) fail(ErrorKind::Value, "where needs initial, since the function has no identity");
  return *start;
}

Tensor withUnselectedAs(const MaybeTensor& neutral, const Tensor& a, const ReduceOptions& options, DType dtype) {
  const MaybeTensor mask = maskFor(a, options);
  return mask ? where(*mask, converted(a, dtype), astype(startForMask(neutral), dtype)) : a;
}

Resolution resolveReduction(const Ufunc& function, const Tensor& a, const ReduceOptions& options) {
  DType dtype = a.dtype();
  if (!dtype.isNumeric()) {
    // Times keep their unit, and `resolve` refuses the rest.
  } else if (options.dtype) {
    dtype = *options.dtype;
  } else if (options.out) {
    dtype = promoteTypes(dtype, options.out->dtype());
  } else if (function.rules.widensSums && !dtype.isInexact()) {
    dtype = dtype.kind() == Kind::Unsigned ? Type::UInt64 : Type::Int64;
  }
  if (a.dtype().isNumeric()) requireNumeric(dtype);
  const Tensor sample = a.view({0}, {0}).reinterpreted(dtype);
  const Tensor* const operands[] = {&sample, &sample};
  return resolve(function, {operands, nullptr, options.dtype});
}

AxisSet reducedAxes(const Tensor& a, const MaybeAxes& axes) {
  if (a.ndim() == 0 && (axes == Axes{0} || axes == Axes{-1})) return {};
  return selectAxes(axes, a.ndim());
}

Tensor reduce(const Ufunc& function, const Tensor& a, const ReduceOptions& options) {
  const AxisSet axes = reducedAxes(a, options.axes);
  const Resolution chosen = resolveReduction(function, a, options);
  const MaybeTensor start = startingValue(function, options.initial, chosen.operands);
  if (options.where != nullptr) {
    // The functions that have no identity pick an extreme, for which meeting `initial` again changes nothing.
    const MaybeTensor neutral = function.rules.identity ? startingValue(function, {}, chosen.operands) : start;
    return reduce(function, withUnselectedAs(neutral, a, options, chosen.operands),
                  {options.axes, options.dtype, options.out, options.keepdims, options.initial});
  }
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
