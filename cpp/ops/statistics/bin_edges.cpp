#include "ops/statistics/bin_edges.h"

#include <array>
#include <cmath>
#include <numbers>

#include "ops/common/literals.h"
#include "ops/creation/copy.h"
#include "ops/creation/ranges.h"
#include "ops/indexing/get_and_set.h"
#include "ops/reduction/moments.h"
#include "ops/sorting/searching.h"
#include "ops/sorting/sorting.h"
#include "ops/statistics/quantiles.h"
#include "ops/statistics/statistics.h"
#include "runtime/error.h"

namespace nd {
namespace {

struct Interval {
  Tensor first;
  Tensor last;

  Tensor length() const { return distance(first, last); }
};

Interval extentOf(const Tensor& values) {
  return {reduce(ufunc<"minimum">(), values), reduce(ufunc<"maximum">(), values)};
}

Tensor moved(const Tensor& edge, double by) {
  return edge.weak() != Weak::No ? weakFloat(valueOf<double>(edge) + by) : apply<"add">(edge, weakFloat(by));
}

Interval outerEdges(const Tensor& values, const BinRange& range) {
  if (!values.dtype().isReal()) fail(ErrorKind::Type, "bins of equal width need real values, got {}", values.dtype());
  const auto isReal = [](const Tensor& edge) { return edge.ndim() == 0 && edge.dtype().isReal(); };
  if (range && (range->size() != 2 || !std::ranges::all_of(*range, isReal)))
    fail(ErrorKind::Value, "range must be two real numbers");
  Interval outer = range                ? Interval{(*range)[0], (*range)[1]}
                   : values.size() == 0 ? Interval{weakInteger(0), weakInteger(1)}
                                        : extentOf(values);
  const auto first = valueOf<double>(outer.first);
  const auto last = valueOf<double>(outer.last);
  if (!std::isfinite(first) || !std::isfinite(last))
    fail(ErrorKind::Value, "the range [{}, {}] is not finite: give a finite `range`", first, last);
  if (first > last) fail(ErrorKind::Value, "the range [{}, {}] must not decrease", first, last);
  return first < last ? outer : Interval{moved(outer.first, -0.5), moved(outer.last, 0.5)};
}

// How each edge compares with the next.
Tensor compareNeighbours(const Ufunc& comparison, const Tensor& edges) {
  const Index bins = std::max<Index>(edges.size() - 1, 0);
  const Tensor lower = edges.sliced(0, 0, bins);
  const Tensor upper = edges.sliced(0, 1, bins);
  const Tensor* const operands[] = {&lower, &upper};
  return apply(comparison, {operands});
}

Tensor evenEdges(const Interval& outer, double bins, std::optional<DType> dtype) {
  const Index count = checkedLength(static_cast<std::int64_t>(std::fmin(bins, 0x1p62)) + 1);
  Tensor edges = linspace(outer.first, outer.last, count, true, dtype).first;
  if (!allTrue(compareNeighbours(ufunc<"less">(), edges)))
    fail(ErrorKind::Value, "the range cannot be cut into {} bins of finite size in {}", bins, edges.dtype());
  return edges;
}

// Each rule gives the width of a bin, or zero. Where NumPy computes it in the dtype of the values so do we, since its
// rounding can decide the number of bins.
class WidthRules {
 public:
  WidthRules(const Tensor& values, const Interval& outer, DType edgeType)
      : values_(values),
        outer_(outer),
        edgeType_(edgeType),
        count_(static_cast<double>(values.size())),
        extent_(extentOf(values).length()) {}

  Tensor width(std::string_view rule) const {
    if (rule == "rice") return apply<"divide">(extent_, weakFloat(2 * std::pow(count_, 1.0 / 3)));
    if (rule == "stone") return apply<"divide">(extent_, weakFloat(stoneBins()));
    if (rule == "scott") {
      const double factor = std::pow(24 * std::sqrt(std::numbers::pi) / count_, 1.0 / 3);
      return apply<"multiply">(weakFloat(factor), standardDeviation(values_));
    }
    const auto extent = valueOf<double>(extent_);
    const double root = extent / std::sqrt(count_);
    const double sturges = extent / (std::log2(count_) + 1);
    return Tensor::scalar(rule == "sqrt"      ? root
                          : rule == "sturges" ? sturges
                          : rule == "doane"   ? extent / doaneBins()
                          : rule == "fd"      ? freedmanDiaconis()
                                              : std::min(std::max(freedmanDiaconis(), root / 2), sturges));
  }

 private:
  double freedmanDiaconis() const {
    const Tensor quartiles = quantile(values_, linspace(weakFloat(0.25), weakFloat(0.75), 2, true).first);
    return 2 * (quartiles.items<double>()[1] - quartiles.items<double>()[0]) * std::pow(count_, -1.0 / 3);
  }

  double doaneBins() const {
    const Tensor deviation = standardDeviation(values_);
    if (count_ <= 2 || !(valueOf<double>(deviation) > 0)) return INFINITY;
    const Tensor scores = apply<"divide">(apply<"subtract">(values_, mean(values_)), deviation);
    const auto skewness = valueOf<double>(mean(apply<"multiply">(apply<"square">(scores), scores)));
    const double skewnessError = std::sqrt(6 * (count_ - 2) / ((count_ + 1) * (count_ + 3)));
    return 1 + std::log2(count_) + std::log2(1 + std::abs(skewness) / skewnessError);
  }

  // The number of bins with the least squared error, as cross-validation estimates it.
  double stoneBins() const {
    const auto extent = valueOf<double>(extent_);
    if (extent == 0) return 1;
    const Tensor sorted = sort(converted(values_, edgeType_));
    std::pair<double, int> best = {INFINITY, 1};
    for (int bins = 1; bins <= std::max(100, static_cast<int>(std::sqrt(count_))); ++bins) {
      const Tensor places = searchsorted(sorted, evenEdges(outer_, bins, edgeType_));
      const std::span<std::int32_t> starts = places.items<std::int32_t>();
      starts.back() = static_cast<std::int32_t>(sorted.size());
      double squares = 0;
      for (int bin = 0; bin < bins; ++bin) {
        const double share = (starts[bin + 1] - starts[bin]) / count_;
        squares += share * share;
      }
      best = std::min(best, {(2 - (count_ + 1) * squares) / (extent / bins), bins});
    }
    return best.second;
  }

  const Tensor& values_;
  const Interval& outer_;
  DType edgeType_;
  double count_;
  Tensor extent_;
};

double binsByRule(std::string_view rule, const Tensor& values, const Interval& outer, DType edgeType) {
  static constexpr std::string_view kRules[] = {"auto", "doane", "fd", "rice", "scott", "sqrt", "stone", "sturges"};
  if (std::ranges::count(kRules, rule) == 0)
    fail(ErrorKind::Value, "'{}' is not a rule: use auto, doane, fd, rice, scott, sqrt, stone or sturges", rule);
  const Tensor isInside =
      apply<"logicalAnd">(apply<"greaterEqual">(values, outer.first), apply<"lessEqual">(values, outer.last));
  const Tensor inside = allTrue(isInside) ? values : getItems(values, {isInside});
  if (inside.size() == 0) return 1;
  Tensor width = WidthRules(inside, outer, edgeType).width(rule);
  if (valueOf<double>(width) == 0) return 1;
  if (values.dtype().isInteger() && valueOf<double>(width) < 1) width = weakFloat(1);
  return std::max(1.0, std::ceil(valueOf<double>(apply<"divide">(outer.length(), width))));
}

}  // namespace

BinEdges binEdges(const Tensor& values, const Bins& bins, const BinRange& range, bool likeValues) {
  const Tensor* given = std::get_if<Tensor>(&bins);
  if (given != nullptr && given->ndim() > 0) {
    if (given->ndim() > 1) fail(ErrorKind::Value, "the edges must be a vector, got shape {}", given->shape());
    if (!allTrue(compareNeighbours(ufunc<"lessEqual">(), *given)))
      fail(ErrorKind::Value, "the edges must not decrease or be NaN");
    return {copy(*given), false};
  }
  const Interval outer = outerEdges(values, range);
  const DType dtype = inexactOf(resultType(std::array{outer.first, outer.last, likeValues ? values : outer.last}));
  if (given == nullptr) return {evenEdges(outer, binsByRule(std::get<0>(bins), values, outer, dtype), dtype), true};
  const double count = given->dtype().isReal() ? valueOf<double>(*given) : NAN;
  if (count != std::trunc(count)) fail(ErrorKind::Type, "the number of bins must be an integer");
  if (count < 1) fail(ErrorKind::Value, "there must be at least one bin, got {}", count);
  return {evenEdges(outer, count, dtype), true};
}

}  // namespace nd
