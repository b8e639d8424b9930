#include "ops/statistics/histograms.h"

#include "kernels/binning.h"
#include "ops/common/literals.h"
#include "ops/creation/copy.h"
#include "ops/creation/filling.h"
#include "ops/elementwise/complex_parts.h"
#include "ops/shape/axes.h"
#include "ops/shape/joining.h"
#include "ops/shape/stacking.h"
#include "ops/shape/views.h"
#include "ops/sorting/searching.h"
#include "ops/statistics/statistics.h"
#include "runtime/error.h"

namespace nd {
namespace {

// The int32 slots must be contiguous and in range.
Tensor tally(const Tensor& slots, Index length, const MaybeTensor& weights) {
  if (!weights) {
    Tensor counts = zeros({length}, Type::Int32);
    kernels::countSlots(slots.items<std::int32_t>(), counts.items<std::int32_t>());
    return counts;
  }
  if (weights->dtype().isComplex()) {
    Tensor totals = astype(tally(slots, length, real(*weights)), Type::Complex128);
    assign(imag(totals), tally(slots, length, imag(*weights)));
    return totals;
  }
  Tensor totals = zeros({length}, Type::Float64);
  const Tensor terms = contiguous(*weights, Type::Float64);
  kernels::weighSlots(slots.items<std::int32_t>(), terms.items<double>().data(), totals.items<double>());
  return totals;
}

void checkWeights(const MaybeTensor& weights, const Tensor& a, Kind widest) {
  if (!weights) return;
  if (weights->dtype().kind() > widest) fail(ErrorKind::Type, "weights cannot be {}", weights->dtype());
  if (weights->shape() != a.shape())
    fail(ErrorKind::Value, "weights have shape {}, but the values have shape {}", weights->shape(), a.shape());
}

Tensor flatValues(const Tensor& a) {
  return ravel(contiguous(a, a.dtype() == Type::Bool ? Type::UInt8 : a.dtype().widened()));
}

// Bin i is slot i + 1. The first slot and the one after the bins take what lies outside.
struct Binned {
  Binned(const Tensor& values, const BinEdges& bins)
      : edges(bins.edges), count(std::max<Index>(edges.size() - 1, 0)), slots(slotsOf(values, bins)) {}

  static Tensor slotsOf(const Tensor& values, const BinEdges& bins) {
    const Tensor& edges = bins.edges;
    if (edges.size() < 2) return zeros(values.shape(), Type::Int32);
    if (!bins.areEven) {
      const Tensor slots = searchsorted(edges, values, Side::Right);
      return applyInto<"subtract">(slots, slots, apply<"equal">(values, edges.selected(0, edges.size() - 1)));
    }
    Tensor slots = Tensor::empty(values.shape(), Type::Int32);
    const Tensor wide = contiguous(edges, Type::Float64);
    kernels::findEvenSlots(values.dtype(), values.data(), wide.items<double>(), slots.items<std::int32_t>());
    return slots;
  }

  Tensor widths() const { return distance(edges.sliced(0, 0, count), edges.sliced(0, 1, count)); }

  Tensor edges;
  Index count;
  Tensor slots;
};

BinEdges checkedEdges(const Tensor& a, const Tensor& values, const Bins& bins, const BinRange& range,
                      const MaybeTensor& weights) {
  checkWeights(weights, a, Kind::Complex);
  if (weights && std::holds_alternative<std::string>(bins))
    fail(ErrorKind::Type, "a rule cannot choose the bins for weighted values");
  return binEdges(values, bins, range);
}

// The edges to return. Their dtype comes from the values and the range, and a narrow one rounds only after counting.
Tensor shownEdges(const BinEdges& bins, DType values, const BinRange& range) {
  if (!bins.areEven) return bins.edges;
  Promotion promotion;
  promotion.add(values);
  for (const Tensor& end : range.value_or(std::vector<Tensor>())) promotion.add(end.dtype(), end.weak());
  const DType dtype = promotion.result();
  return dtype.isNarrow() && bins.edges.dtype() == dtype.widened() ? astype(bins.edges, dtype) : bins.edges;
}

// There is a vector of coordinates for each axis, and one item in `bins` for each or for all.
GridTotals countInGrid(const std::vector<Tensor>& coordinates, const std::vector<Tensor>& bins, const BinRanges& ranges,
                       bool density, const MaybeTensor& weights) {
  const auto axes = static_cast<int>(coordinates.size());
  if ((bins.size() != 1 && bins.size() != coordinates.size()) || (ranges && ranges->size() != coordinates.size()))
    fail(ErrorKind::Value, "bins and range must have an item for each of the {} coordinates", axes);
  checkWeights(weights, coordinates[0], Kind::Float);
  Shape shape;
  MaybeTensor slots;
  std::vector<Tensor> allEdges;
  std::vector<Tensor> divisors;
  for (int axis = 0; axis < axes; ++axis) {
    const Tensor values = flatValues(coordinates[axis]);
    const BinRange range = ranges ? (*ranges)[axis] : std::nullopt;
    const BinEdges edges = binEdges(values, bins[bins.size() == 1 ? 0 : axis], range, false);
    const Binned binned(values, edges);
    shape.append(binned.count + 2);
    checkedCount(shape, sizeof(double));
    if (slots) applyInto<"add">(binned.slots, binned.slots, apply<"multiply">(*slots, weakInteger(shape.back())));
    slots = binned.slots;
    allEdges.push_back(shownEdges(edges, coordinates[axis].dtype(), range));
    if (density) divisors.push_back(alongAxis(binned.widths(), axis, axes));
  }
  Tensor inside = reshape(tally(slots.value(), shape.product(), weights), shape);
  for (int axis = 0; axis < axes; ++axis) inside = inside.sliced(axis, 1, shape[axis] - 2);
  const Tensor totals = astype(inside, Type::Float64);
  if (density) divisors.push_back(sum(totals));
  for (const Tensor& divisor : divisors) applyInto<"divide">(totals, totals, divisor);
  return {totals, allEdges};
}

}  // namespace

Tensor bincount(const Tensor& x, const MaybeTensor& weights, std::int64_t minlength) {
  if (!x.dtype().isReal() || (x.dtype().isFloat() && !allTrue(apply<"equal">(x, apply<"trunc">(x)))))
    fail(ErrorKind::Type, "the values must be integers, got others in {}", x.dtype());
  if (x.ndim() != 1) fail(ErrorKind::Value, "the values must be a vector, got shape {}", x.shape());
  if (minlength < 0) fail(ErrorKind::Value, "minlength must not be negative, got {}", minlength);
  checkWeights(weights, x, Kind::Float);
  if (x.size() == 0) return zeros({checkedLength(minlength)}, weights ? Type::Float64 : Type::Int32);
  const auto least = valueOf<double>(reduce(ufunc<"minimum">(), x));
  if (least < 0) fail(ErrorKind::Value, "the values must not be negative, got {}", least);
  const auto greatest = static_cast<std::int64_t>(std::min(valueOf<double>(reduce(ufunc<"maximum">(), x)), 0x1p62));
  const Index length = checkedLength(std::max(greatest + 1, minlength));
  return tally(contiguous(x, Type::Int32), length, weights);
}

Tensor histogramBinEdges(const Tensor& a, const Bins& bins, const BinRange& range, const MaybeTensor& weights) {
  return shownEdges(checkedEdges(a, flatValues(a), bins, range, weights), a.dtype(), range);
}

std::pair<Tensor, Tensor> histogram(const Tensor& a, const Bins& bins, const BinRange& range, bool density,
                                    const MaybeTensor& weights) {
  const Tensor values = flatValues(a);
  const BinEdges edges = checkedEdges(a, values, bins, range, weights);
  const Binned binned(values, edges);
  Tensor totals = tally(binned.slots, binned.count + 2, weights).sliced(0, 1, binned.count);
  if (density) {
    totals = apply<"divide">(apply<"divide">(totals, converted(binned.widths(), Type::Float64)), sum(totals));
  } else if (weights) {
    totals = converted(totals, weights->dtype());
  }
  return {totals, shownEdges(edges, a.dtype(), range)};
}

GridTotals histogramdd(const Tensor& points, const std::vector<Tensor>& bins, const BinRanges& ranges, bool density,
                       const MaybeTensor& weights) {
  const Tensor table = points.ndim() < 2 ? ravel(points).expanded(1) : points;
  if (table.ndim() > 2 || table.shape(1) == 0 || table.shape(1) > kMaxAxes)
    fail(ErrorKind::Value, "the points must be rows of 1 to {} coordinates, got shape {}", kMaxAxes, points.shape());
  return countInGrid(unstack(table, 1), bins, ranges, density, weights);
}

std::array<Tensor, 3> histogram2d(const Tensor& x, const Tensor& y, const std::vector<Tensor>& bins,
                                  const BinRanges& ranges, bool density, const MaybeTensor& weights) {
  if (x.ndim() != 1 || x.shape() != y.shape())
    fail(ErrorKind::Value, "x and y must be vectors of one length, got shapes {} and {}", x.shape(), y.shape());
  const DType dtype = promoteTypes(x.dtype(), y.dtype());
  const bool areEdges = bins.size() != 1 && bins.size() != 2;
  const auto [totals, edges] = countInGrid({converted(x, dtype), converted(y, dtype)},
                                           areEdges ? std::vector{stack(bins)} : bins, ranges, density, weights);
  return {totals, edges[0], edges[1]};
}

}  // namespace nd
