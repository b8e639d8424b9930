#include "ops/sorting/sets.h"

#include "ops/common/integers.h"
#include "ops/common/literals.h"
#include "ops/creation/copy.h"
#include "ops/creation/filling.h"
#include "ops/elementwise/where_and_clip.h"
#include "ops/indexing/get_and_set.h"
#include "ops/nonnumeric/conversion.h"
#include "ops/reduction/reductions.h"
#include "ops/shape/joining.h"
#include "ops/shape/views.h"
#include "ops/sorting/searching.h"
#include "ops/sorting/sorting.h"
#include "ops/statistics/statistics.h"

namespace nd {
namespace {

Tensor withoutFirst(const Tensor& a) { return a.sliced(0, 1, std::max<Index>(a.shape(0) - 1, 0)); }
Tensor withoutLast(const Tensor& a) { return a.sliced(0, 0, std::max<Index>(a.shape(0) - 1, 0)); }
Tensor positionsOf(const Tensor& mask) { return offsetsWhere(mask, {1}); }
Tensor layersAt(const Tensor& a, const Tensor& index) { return getItems(a, {index}); }

// Where a sorted vector's item, or a sorted matrix's row, differs from the one before.
Tensor startsOfRuns(const Tensor& sorted, bool equalNan) {
  Tensor starts = ones({sorted.shape(0)}, Type::Bool);
  const Tensor before = withoutLast(sorted);
  const Tensor differs = apply<"notEqual">(withoutFirst(sorted), before);
  if (sorted.ndim() == 2) {
    reduce(ufunc<"logicalOr">(), differs, {.axes = Axes{1}, .out = withoutFirst(starts)});
  } else if (equalNan && (sorted.dtype().isInexact() || sorted.dtype().isTime())) {
    // NaNs sort last, so an item after a NaN is a NaN too, and does not start a new value.
    applyInto<"logicalAnd">(withoutFirst(starts), differs, apply<"equal">(before, before));
  } else {
    assign(withoutFirst(starts), differs);
  }
  return starts;
}

Tensor inverseOf(const Tensor& order, const Tensor& starts, const Shape& shape) {
  Tensor inverse = Tensor::empty(shape, Type::Int32);
  const std::span<std::int32_t> places = inverse.items<std::int32_t>();
  const bool* isStart = starts.items<bool>().data();
  std::int32_t place = -1;
  for (const std::int32_t position : order.items<std::int32_t>()) places[position] = place += *isStart++ ? 1 : 0;
  return inverse;
}

Tensor lengthsOfRuns(const Tensor& firsts, Index total) {
  Tensor counts = filled(emptyLike(firsts, Type::Int32), weakInteger(total));
  assign(withoutLast(counts), withoutFirst(firsts));
  return applyInto<"subtract">(counts, counts, firsts);
}

std::vector<Tensor> distinct(const Tensor& a, bool assumeUnique, bool withIndex = false) {
  return assumeUnique ? std::vector{ravel(a)} : unique(a, {.index = withIndex});
}

Tensor joined(const Tensor& a, const Tensor& b) { return concatenate({a, b}, std::nullopt); }

// This and the next function say which elements are among `known`, which is sorted and not empty.
Tensor foundBySearch(const Tensor& elements, const Tensor& known) {
  // Without the last value in the search, every place found is that of a value.
  return apply<"equal">(pick(known, searchsorted(withoutLast(known), elements)), elements);
}

// For integers of one dtype; nothing if a table of their range would be too large to pay.
MaybeTensor foundInTable(const Tensor& elements, const Tensor& known) {
  const Tensor least = known.selected(0, 0);
  const Tensor greatest = known.selected(0, known.size() - 1);
  const auto range = valueOf<double>(distance(least, greatest));
  if (range > std::min(8.0 * static_cast<double>(elements.size()), 0x1p26)) return std::nullopt;
  const auto placesOf = [&](const Tensor& values) { return converted(distance(least, values), Type::Int32); };
  const Tensor table = zeros({static_cast<Index>(range) + 1}, Type::Bool);
  setItems(table, {placesOf(known)}, Tensor::scalar(true));
  const Tensor nearest = clip(elements, least, greatest);
  return apply<"logicalAnd">(pick(table, placesOf(nearest)), apply<"equal">(nearest, elements));
}

}  // namespace

std::vector<Tensor> unique(const Tensor& a, const UniqueOptions& options) {
  const int axis = options.axis ? normalizeAxis(*options.axis, a.ndim()) : 0;
  const bool byLayer = options.axis && a.ndim() > 1;
  const Tensor layers = byLayer ? a.moved(axis, 0) : ravel(a);
  const Index count = layers.shape(0);
  const Tensor items = byLayer ? reshape(layers, {count, layers.shape().slice(1, a.ndim()).product()}) : layers;

  MaybeTensor order;
  if (byLayer || options.index || options.inverse) order = byLayer ? orderOfRows(items) : argsort(items);
  const Tensor sorted = order ? layersAt(items, *order) : sort(items);
  const Tensor starts = startsOfRuns(sorted, options.equalNan);
  const Tensor firsts = positionsOf(starts);

  Shape shape = layers.shape();
  shape[0] = firsts.size();
  std::vector<Tensor> results = {reshape(layersAt(sorted, firsts), shape).moved(0, axis)};
  if (order && options.index) results.push_back(pick(*order, firsts));
  if (order && options.inverse) results.push_back(inverseOf(*order, starts, byLayer ? Shape{count} : a.shape()));
  if (options.counts) results.push_back(lengthsOfRuns(firsts, count));
  return results;
}

Tensor isin(const Tensor& elements, const Tensor& tests, bool invert) {
  Tensor known = ravel(tests);
  if (elements.dtype().isInteger() && tests.dtype().isInteger()) {
    // Promotion would round a uint64 beside a signed integer, and widen the elements for nothing.
    const auto [values, exact] = convertedExactly(known, elements.dtype());
    known = layersAt(values, exact);
  }
  if (known.size() == 0 || elements.size() == 0) return full(elements.shape(), Tensor::scalar(invert));
  known = sort(converted(known, promoteTypes(elements.dtype(), typeBeside(known, elements.dtype()))));
  const Tensor flat = ravel(elements);
  MaybeTensor found =
      known.dtype().isInteger() && known.dtype() == flat.dtype() ? foundInTable(flat, known) : std::nullopt;
  if (!found) found = foundBySearch(flat, known);
  return reshape(invert ? apply<"logicalNot">(*found) : *found, elements.shape());
}

std::vector<Tensor> intersect1d(const Tensor& a, const Tensor& b, bool assumeUnique, bool returnIndices) {
  const std::vector<Tensor> operands = asPythonArrays({a, b});
  const std::vector<Tensor> left = distinct(operands[0], assumeUnique, returnIndices);
  const std::vector<Tensor> right = distinct(operands[1], assumeUnique, returnIndices);
  const Tensor both = joined(left[0], right[0]);
  const MaybeTensor order = returnIndices ? MaybeTensor(argsort(both)) : std::nullopt;
  const Tensor sorted = order ? pick(both, *order) : sort(both);
  const Tensor pairs = positionsOf(apply<"equal">(withoutFirst(sorted), withoutLast(sorted)));
  if (!order) return {pick(sorted, pairs)};
  const Tensor inLeft = pick(*order, pairs);
  const Tensor inRight = apply<"subtract">(pick(withoutFirst(*order), pairs), weakInteger(left[0].size()));
  if (assumeUnique) return {pick(sorted, pairs), inLeft, inRight};
  return {pick(sorted, pairs), layersAt(left[1], inLeft), layersAt(right[1], inRight)};
}

Tensor union1d(const Tensor& a, const Tensor& b) { return unique(joined(a, b))[0]; }

Tensor setdiff1d(const Tensor& a, const Tensor& b, bool assumeUnique) {
  const Tensor values = distinct(a, assumeUnique)[0];
  return layersAt(values, isin(values, b, true));
}

Tensor setxor1d(const Tensor& a, const Tensor& b, bool assumeUnique) {
  const std::vector<Tensor> operands = asPythonArrays({a, b});
  const Tensor sorted = sort(joined(distinct(operands[0], assumeUnique)[0], distinct(operands[1], assumeUnique)[0]));
  const Tensor alone = startsOfRuns(sorted, false);
  applyInto<"logicalAnd">(withoutLast(alone), withoutLast(alone), withoutFirst(alone));
  return layersAt(sorted, alone);
}

}  // namespace nd
