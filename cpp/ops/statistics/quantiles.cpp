#include "ops/statistics/quantiles.h"

#include <cmath>
#include <numeric>

#include "iter/reduce.h"
#include "ops/common/literals.h"
#include "ops/creation/copy.h"
#include "ops/creation/filling.h"
#include "ops/elementwise/where_and_clip.h"
#include "ops/reduction/nan_functions.h"
#include "ops/shape/views.h"
#include "ops/sorting/sorting.h"
#include "ops/statistics/quantile_methods.h"
#include "ops/statistics/statistics.h"
#include "runtime/error.h"

namespace nd {
namespace {

// A matrix with a row for each result, of the items that go into it.
Tensor asRows(const Tensor& a, AxisSet axes) {
  Axes order;
  for (const bool reduced : {false, true}) {
    for (int axis = 0; axis < a.ndim(); ++axis) {
      if (axes[axis] == reduced) order.push_back(axis);
    }
  }
  return contiguous(reshape(a.permuted(order), {reducedCount(a.shape(), ~axes), reducedCount(a.shape(), axes)}));
}

// Takes a matrix with a row for each result and a column for each quantile.
Tensor finish(const Tensor& matrix, const Tensor& a, const Shape& quantiles, const QuantileOptions& options) {
  const AxisSet axes = selectAxes(options.axes, a.ndim());
  Shape shape = quantiles;
  shape.append(keptShape(a.shape(), axes));
  const Tensor kept = contiguous(reshape(reversedAxes(matrix), shape));
  return finishReduction(kept, axes << quantiles.size(), options.keepdims, options.out);
}

// How many items of each row to use, or one number for all rows. Zero means that the result is NaN, which is then taken
// from the end of the sorted row.
Tensor usableCounts(const Tensor& rows, bool skipsNan) {
  const Tensor length = Tensor::scalar(static_cast<std::int32_t>(rows.shape(1)));
  const MaybeTensor missing = findNans(rows);
  if (!missing) return length.expanded(0);
  const Tensor nans = sum(*missing, {.axes = Axes{1}, .dtype = Type::Int32});
  return skipsNan ? apply<"subtract">(length, nans) : where(nans, weakInteger(0), length);
}

// A quantile is `base + (above - below) * step`. The base is the nearer of the two, which keeps both ends exact.
struct Neighbours {
  Tensor base;
  Tensor below;
  Tensor above;
  Tensor step;
};

Neighbours neighboursOf(const Tensor& rows, const Tensor& q, QuantileMethod method, bool skipsNan) {
  const Tensor counts = usableCounts(rows, skipsNan);
  const Tensor levels = contiguous(q, Type::Float64);
  const bool isSingle = q.dtype().widened() == Type::Float32;
  const Tensor ranks = Tensor::empty({counts.size(), checkedLength(std::int64_t{3} * q.size())}, Type::Int32);
  const Tensor steps = Tensor::empty({counts.size(), q.size()}, Type::Float64);
  std::int32_t* rank = ranks.items<std::int32_t>().data();
  double* step = steps.items<double>().data();
  for (const std::int32_t count : counts.items<std::int32_t>()) {
    for (const double level : levels.items<double>()) {
      const QuantilePlace place = count == 0 ? QuantilePlace{rows.shape(1) - 1, rows.shape(1) - 1, 0}
                                  : isSingle ? placeQuantile(method, static_cast<float>(level), count)
                                             : placeQuantile(method, level, count);
      const bool isNearerAbove = place.fraction >= 0.5;
      *rank++ = isNearerAbove ? place.above : place.below;
      *rank++ = place.below;
      *rank++ = place.above;
      *step++ = isNearerAbove ? place.fraction - 1 : place.fraction;
    }
  }
  const Tensor items = itemsOfRank(rows, ranks);
  const auto everyThird = [&](Index first) { return items.sliced(1, first, q.size(), 3); };
  return {everyThird(0), everyThird(1), everyThird(2), steps};
}

Tensor interpolated(const Neighbours& near, DType dtype) {
  const DType samples = near.base.dtype().widened();
  const Tensor gap = distance(converted(near.below, samples), converted(near.above, samples));
  if (dtype.isTime()) return apply<"add">(near.base, apply<"multiply">(gap, near.step));
  const Tensor offset = apply<"multiply">(converted(gap, dtype.widened()), converted(near.step, dtype.widened()));
  return converted(applyInto<"add">(offset, converted(near.base, dtype.widened()), offset), dtype);
}

// For each level, the first item at which the share of the weight so far reaches it.
Tensor weightedQuantiles(const Tensor& rows, const Tensor& weights, const Tensor& q, bool skipsNan) {
  const Tensor order = argsort(rows);
  const Tensor shares = pick(converted(weights, Type::Float64), order);
  const Tensor counts = contiguous(usableCounts(rows, true).broadcast({rows.shape(0)}));
  const Tensor levels = contiguous(q, Type::Float64);
  const bool isSingle = q.dtype().widened() == Type::Float32;
  const Tensor ranks = Tensor::empty({rows.shape(0), q.size()}, Type::Int32);
  std::int32_t* rank = ranks.items<std::int32_t>().data();
  const Index length = rows.shape(1);
  for (Index row = 0; row < rows.shape(0); ++row) {
    const Index count = counts.items<std::int32_t>()[row];
    const std::span<double> running = shares.items<double>().subspan(row * length, skipsNan ? count : length);
    std::partial_sum(running.begin(), running.end(), running.begin());
    const double total = running.empty() ? 1 : running.back();
    if (total == 0 || !std::isfinite(total)) fail(ErrorKind::Value, "the weights must be finite and not all zero");
    for (const double level : levels.items<double>()) {
      const auto fallsShort = [=](double weight) {
        return weight == 0 || (isSingle ? static_cast<float>(weight / total) : weight / total) < level;
      };
      const bool isNan = running.empty() || count < std::ssize(running);
      *rank++ = isNan ? length - 1 : std::ranges::partition_point(running, fallsShort) - running.begin();
    }
  }
  return pick(rows, pick(order, ranks));
}

void requireLevels(const Tensor& q, std::int64_t most) {
  if (!q.dtype().isReal()) fail(ErrorKind::Type, "q must be real, got {}", q.dtype());
  if (q.ndim() > 2) fail(ErrorKind::Value, "q must be a scalar or a vector, got shape {}", q.shape());
  const Tensor levels = contiguous(q, Type::Float64);
  for (const double level : levels.items<double>()) {
    if (std::isnan(level) || level < 0 || level > static_cast<double>(most))
      fail(ErrorKind::Value, "q must be from 0 to {}, got {}", most, level);
  }
}

}  // namespace

Tensor median(const Tensor& a, const QuantileOptions& options) {
  if (a.dtype().type() == Type::DateTime) fail(ErrorKind::Type, "dates have no sum: use quantile(a, 0.5)");
  if (!a.dtype().isTime()) requireNumeric(a.dtype());
  const DType dtype = inexactOf(a.dtype());
  const Tensor rows = asRows(a, selectAxes(options.axes, a.ndim()));
  if (a.size() == 0) {
    const Tensor nothing = zeros({rows.shape(0), 1}, dtype);
    return finish(apply<"divide">(nothing, weakInteger(0)), a, {}, options);
  }
  const Neighbours middle = neighboursOf(rows, weakFloat(0.5), QuantileMethod::Linear, options.skipsNan);
  const Tensor below = converted(middle.below, dtype.widened());
  const Tensor mean = apply<"divide">(apply<"add">(below, converted(middle.above, dtype.widened())), weakInteger(2));
  return finish(converted(where(middle.step, mean, below), dtype), a, {}, options);
}

Tensor quantile(const Tensor& a, const Tensor& q, const QuantileOptions& options) {
  if (!a.dtype().isReal() && !a.dtype().isTime())
    fail(ErrorKind::Type, "the samples must be real numbers, got {}", a.dtype());
  requireLevels(q, 1);
  const QuantileMethod method = quantileMethodNamed(options.method);
  const AxisSet axes = selectAxes(options.axes, a.ndim());
  const Tensor rows = asRows(a, axes);
  MaybeTensor weights;
  if (options.weights) {
    if (method != QuantileMethod::InvertedCdf)
      fail(ErrorKind::Value, "only the method 'inverted_cdf' takes weights, got '{}'", options.method);
    weights = asRows(alignedWeights(*options.weights, a, options.axes).broadcast(a.shape()), axes);
    if (anyTrue(apply<"less">(*weights, weakInteger(0)))) fail(ErrorKind::Value, "the weights must not be negative");
  }
  if (rows.shape(1) == 0) {
    if (!options.skipsNan) fail(ErrorKind::Index, "an empty axis of shape {} has no quantiles", a.shape());
    return finish(full({rows.shape(0), q.size()}, weakFloat(NAN), inexactOf(a.dtype())), a, q.shape(), options);
  }
  if (weights) return finish(weightedQuantiles(rows, *weights, q, options.skipsNan), a, q.shape(), options);

  const Neighbours near = neighboursOf(rows, q, method, options.skipsNan);
  const bool isWhole = q.weak() == Weak::Integer || !q.dtype().isFloat();
  if (!interpolates(method) || (isWhole && method == QuantileMethod::Linear))
    return finish(near.base, a, q.shape(), options);
  const DType dtype =
      q.weak() != Weak::No || a.dtype().isTime() ? inexactOf(a.dtype()) : promoteTypes(a.dtype(), inexactOf(q.dtype()));
  return finish(interpolated(near, dtype), a, q.shape(), options);
}

Tensor percentile(const Tensor& a, const Tensor& q, const QuantileOptions& options) {
  requireLevels(q, 100);
  if (q.weak() != Weak::No) return quantile(a, weakFloat(valueOf<double>(q) / 100), options);
  return quantile(a, apply<"divide">(converted(q, q.dtype().widened()), weakInteger(100)), options);
}

}  // namespace nd
