#include "ops/signal/calculus.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "ops/common/integers.h"
#include "ops/common/literals.h"
#include "ops/creation/copy.h"
#include "ops/elementwise/ufunc.h"
#include "ops/elementwise/where_and_clip.h"
#include "ops/nonnumeric/conversion.h"
#include "ops/reduction/accumulate.h"
#include "ops/reduction/reductions.h"
#include "ops/shape/joining.h"
#include "ops/shape/views.h"
#include "runtime/error.h"
#include "runtime/host.h"

namespace nd {
namespace {

Tensor operator+(const Tensor& a, const Tensor& b) { return apply<"add">(a, b); }
Tensor operator-(const Tensor& a, const Tensor& b) { return apply<"subtract">(a, b); }
Tensor operator*(const Tensor& a, const Tensor& b) { return apply<"multiply">(a, b); }
Tensor operator/(const Tensor& a, const Tensor& b) { return apply<"divide">(a, b); }
Tensor operator-(const Tensor& a) { return apply<"negative">(a); }

// A view without the first `front` and the last `back` positions of an axis.
Tensor trimmed(const Tensor& a, int axis, Index front, Index back) {
  const Index length = std::max<Index>(0, a.shape(axis) - front - back);
  return a.sliced(axis, length > 0 ? front : 0, length);
}

// Narrow floats become float32, to be rounded once at the end.
Tensor widened(const Tensor& a) { return a.dtype().isNarrow() ? astype(a, a.dtype().widened()) : a; }

// A vector as a tensor that broadcasts along one axis of `ndim`.
Tensor laidAlong(Tensor vector, int axis, int ndim) {
  while (vector.ndim() < ndim - axis) vector = vector.expanded(1);
  return vector;
}

// Makes a real result that was computed from a weak scalar weak too, so that it does not widen the dtype.
Tensor likeScalar(const Tensor& result, const Tensor& scalar) {
  return scalar.weak() == Weak::No || result.dtype().isComplex() ? result : weakFloat(valueOf<double>(result));
}

// A single step, if the coordinates are evenly spaced, and otherwise the step after each but the last.
Tensor stepsOf(const Tensor& spacing, const Tensor& f, int axis) {
  requireNumeric(spacing.dtype());
  if (spacing.ndim() == 0) return widened(spacing);
  if (spacing.shape() != Shape{f.shape(axis)}) {
    fail(ErrorKind::Value, "the spacing of axis {} must be a scalar or {} coordinates, got shape {}", axis,
         f.shape(axis), spacing.shape());
  }
  const Tensor steps = diff(converted(spacing, inexactOf(spacing.dtype()).widened()));
  const Tensor first = steps.selected(0, 0);
  return allTrue(apply<"equal">(steps, first)) ? first : steps;
}

// Derivatives along the first axis, from the parabola through each three neighbouring samples.
class Differentiator {
 public:
  Differentiator(const Tensor& f, const Tensor& steps) : f_(f), steps_(steps), length_(f.shape(0)) {}

  void writeInterior(const Tensor& target) const {
    if (length_ < 3) return;
    if (isEven()) {
      applyInto<"subtract">(target, trimmed(f_, 0, 2, 0), trimmed(f_, 0, 0, 2));
      applyInto<"divide">(target, target, likeScalar(weakFloat(2) * steps_, steps_));
      return;
    }
    const Tensor before = laidAlong(trimmed(steps_, 0, 0, 1), 0, f_.ndim());
    const Tensor after = laidAlong(trimmed(steps_, 0, 1, 0), 0, f_.ndim());
    const Tensor both = before + after;
    assign(target, weighted({-after / (before * both), (after - before) / (before * after), before / (after * both)}, 0,
                            length_ - 2));
  }

  Tensor atEdge(bool isEnd, int order) const {
    const Index first = isEnd ? length_ - 1 - order : 0;
    if (order == 1) return (f_.sliced(0, first + 1, 1) - f_.sliced(0, first, 1)) / step(first);
    // The weights at the start, from the edge inwards. Those at the end are their mirror image, negated.
    const Tensor near = step(isEnd ? first + 1 : first);
    const Tensor far = step(isEnd ? first : first + 1);
    const auto over = [&](double weight) { return weakFloat(weight) / steps_; };
    std::array weights = isEven() ? std::array{over(-1.5), over(2), over(-0.5)}
                                  : std::array{-(weakFloat(2) * near + far) / (near * (near + far)),
                                               (near + far) / (near * far), -near / (far * (near + far))};
    if (isEnd) std::swap(weights[0], weights[2]);
    for (Tensor& weight : weights) weight = likeScalar(isEnd ? -weight : weight, steps_);
    return weighted(weights, first, 1);
  }

 private:
  bool isEven() const { return steps_.ndim() == 0; }
  Tensor step(Index position) const { return isEven() ? steps_ : steps_.selected(0, position); }

  Tensor weighted(const std::array<Tensor, 3>& weights, Index first, Index count) const {
    const auto term = [&](Index i) { return weights[i] * f_.sliced(0, first + i, count); };
    return term(0) + term(1) + term(2);
  }

  Tensor f_;
  Tensor steps_;
  Index length_;
};

}  // namespace

Tensor diff(const Tensor& a, AnyInteger order, int axis, const MaybeTensor& prepend, const MaybeTensor& append) {
  std::int64_t times = order.value;
  if (times == 0) return a;
  if (times < 0) fail(ErrorKind::Value, "n must not be negative, got {}", order.nearest);
  if (a.ndim() == 0) fail(ErrorKind::Value, "the input must have at least one axis");
  axis = normalizeAxis(axis, a.ndim());
  Tensor result = a;
  if (prepend || append) {
    Shape layer = a.shape();
    layer[axis] = 1;
    std::vector<Tensor> parts;
    for (const MaybeTensor& part : {prepend, MaybeTensor(a), append}) {
      if (!part) continue;
      // As in NumPy, a whole number here is an int64 and not a weak scalar.
      const Tensor typed =
          part->weak() == Weak::Integer ? astype(*part, Type::Int64) : converted(*part, typeBeside(*part, a.dtype()));
      parts.push_back(typed.ndim() == 0 ? typed.broadcast(layer) : typed);
    }
    result = concatenate(parts, axis);
  }
  const DType dtype = result.dtype();
  if (times > 1) result = widened(result);
  do {
    const Tensor later = trimmed(result, axis, 1, 0);
    const Tensor earlier = trimmed(result, axis, 0, 1);
    result = dtype == Type::Bool ? apply<"notEqual">(later, earlier) : later - earlier;
  } while (--times > 0 && result.shape(axis) > 0);
  return dtype.isNarrow() ? converted(result, dtype) : result;
}

Tensor ediff1d(const Tensor& a, const MaybeTensor& atEnd, const MaybeTensor& atBegin) {
  const Tensor flat = ravel(a);
  std::vector<Tensor> parts = {trimmed(flat, 0, 1, 0) - trimmed(flat, 0, 0, 1)};
  const DType dtype = parts[0].dtype();
  for (const MaybeTensor* end : {&atBegin, &atEnd}) {
    if (!*end) continue;
    requireAssignable(**end, dtype, Casting::SameKind);
    parts.insert(end == &atBegin ? parts.begin() : parts.end(), converted(**end, dtype));
  }
  return parts.size() == 1 ? parts[0] : concatenate(parts, std::nullopt);
}

std::vector<Tensor> gradient(const Tensor& f, const std::vector<Tensor>& spacings, const std::optional<Axes>& axes,
                             int edgeOrder) {
  Axes chosen = axes ? normalizeAxes(*axes, f.ndim()) : Axes();
  for (int axis = 0; !axes && axis < f.ndim(); ++axis) chosen.push_back(axis);
  const bool isShared = spacings.empty() || (spacings.size() == 1 && spacings[0].ndim() == 0);
  if (!isShared && spacings.size() != chosen.size())
    fail(ErrorKind::Type, "got {} spacings for {} axes", spacings.size(), chosen.size());
  if (edgeOrder != 1 && edgeOrder != 2) fail(ErrorKind::Value, "edgeOrder must be 1 or 2, got {}", edgeOrder);
  requireNumeric(f.dtype());

  const DType dtype = inexactOf(f.dtype());
  // Room for one result for each axis, and for a converted copy of `f` if it needs one.
  const double copies = static_cast<double>(chosen.size()) + (f.dtype() == dtype.widened() ? 0 : 1);
  requireRoom(copies * f.size() * dtype.itemsize());
  const Tensor samples = converted(f, dtype.widened());
  std::vector<Tensor> derivatives;
  for (const int axis : chosen) {
    const Index length = f.shape(axis);
    if (length <= edgeOrder)
      fail(ErrorKind::Value, "axis {} needs at least {} elements, got shape {}", axis, edgeOrder + 1, f.shape());
    if (f.dtype() == Type::Bool) fail(ErrorKind::Type, "bools have no gradient; convert them with astype");
    const Tensor spacing = spacings.empty() ? weakFloat(1) : spacings[isShared ? 0 : derivatives.size()];
    const Differentiator differentiator(samples.moved(axis, 0), stepsOf(spacing, f, axis));
    const Tensor result = emptyLike(samples, samples.dtype());
    const Tensor target = result.moved(axis, 0);
    differentiator.writeInterior(trimmed(target, 0, 1, 1));
    assign(target.sliced(0, 0, 1), differentiator.atEdge(false, edgeOrder));
    assign(target.sliced(0, length - 1, 1), differentiator.atEdge(true, edgeOrder));
    derivatives.push_back(converted(result, dtype));
  }
  return derivatives;
}

Tensor trapezoid(const Tensor& y, const MaybeTensor& x, const MaybeTensor& dx, int axis) {
  const int along = normalizeAxis(axis, y.ndim());
  const Tensor given = x ? *x : dx.value_or(weakFloat(1));
  Tensor widths = widened(given);
  if (x) widths = x->ndim() == 1 ? laidAlong(diff(widths), along, y.ndim()) : diff(widths, 1, axis);
  const Tensor heights = widened(y);
  const Tensor areas = widths * (trimmed(heights, along, 1, 0) + trimmed(heights, along, 0, 1)) / weakFloat(2);
  return converted(sum(areas, {.axes = Axes{axis}}), inexactOf(resultType(std::array{y, given})));
}

Tensor unwrap(const Tensor& p, std::optional<double> threshold, int axis, const MaybeTensor& period) {
  const Tensor cycle = period.value_or(weakFloat(2 * std::numbers::pi));
  if (cycle.ndim() > 0) fail(ErrorKind::Value, "period must be a scalar, got shape {}", cycle.shape());
  const DType dtype = resultType(std::array{p, cycle});
  const Tensor phases = widened(p);
  const Tensor jumps = diff(phases, 1, axis);
  axis = normalizeAxis(axis, p.ndim());

  const auto length = valueOf<double>(cycle);
  const double half = dtype.isInteger() ? std::floor(length / 2) : length / 2;
  const Tensor high =
      converted(dtype.isInteger() ? weakInteger(valueOf<std::int64_t>(cycle) >> 1) : weakFloat(half), dtype.widened());
  if (dtype.kind() == Kind::Unsigned && half > 0)
    fail(ErrorKind::Overflow, "{} cannot hold a step down; convert it to a signed dtype", dtype);
  Tensor wrapped = apply<"remainder">(jumps + high, cycle) - high;
  // A jump of exactly half a period keeps its sign.
  if (2 * half == length) {
    const Tensor isTie = apply<"equal">(wrapped, -high);
    wrapped = where(apply<"logicalAnd">(isTie, apply<"greater">(jumps, weakInteger(0))), high, wrapped);
  }
  const Tensor isSmall = apply<"less">(apply<"absolute">(jumps), weakFloat(threshold.value_or(length / 2)));
  const Tensor corrections = where(isSmall, weakInteger(0), wrapped - jumps);

  const Tensor result = astype(phases, dtype.widened());
  assign(trimmed(result, axis, 1, 0), trimmed(phases, axis, 1, 0) + accumulate(ufunc<"add">(), corrections, axis));
  return converted(result, dtype);
}

}  // namespace nd
