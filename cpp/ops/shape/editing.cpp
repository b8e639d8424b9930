#include "ops/shape/editing.h"

#include <algorithm>
#include <numeric>

#include "ops/common/integers.h"
#include "ops/common/literals.h"
#include "ops/creation/filling.h"
#include "ops/creation/ranges.h"
#include "ops/indexing/get_and_set.h"
#include "ops/indexing/slices.h"
#include "ops/indexing/take.h"
#include "ops/shape/axes.h"
#include "ops/shape/joining.h"
#include "runtime/error.h"

namespace nd {
namespace {

std::pair<Tensor, int> toEdit(const Tensor& a, std::optional<int> axis) {
  if (axis) normalizeAxis(*axis, a.ndim());
  return flatOrAlong(a, axis);
}

Tensor placesAsTensor(const Places& places, Index length) {
  if (const auto* tensor = std::get_if<Tensor>(&places)) return *tensor;
  const SliceRange range = resolveSlice(std::get<std::string>(places), length);
  const Tensor steps = apply<"multiply">(iota(static_cast<Index>(range.count)), weakInteger(range.step));
  return apply<"add">(steps, weakInteger(range.start));
}

// The positions at which to insert: gap i is before element i, and gap `length` is after the last.
Tensor gapsOf(const Places& places, Index length, int axis) {
  const Tensor given = placesAsTensor(places, length);
  const bool isMask = given.dtype() == Type::Bool;
  if (given.ndim() > 1 || (isMask && given.ndim() == 0)) {
    fail(ErrorKind::Value, "the places must be one position, or 1-d, got {} of shape {}", given.dtype(), given.shape());
  }
  Tensor gaps = astype(wholeNumbers(isMask ? flatnonzero(given) : given, "the places"), Type::Int64);
  for (std::int64_t& gap : gaps.items<std::int64_t>()) {
    if (gap != length) gap = resolvePosition(static_cast<double>(gap), length, axis);
  }
  return gaps;
}

// Where each new element ends up. Those that share a gap keep their order.
Tensor destinationsOf(std::span<const std::int64_t> gaps, Index length) {
  const Tensor tally = zeros({length + 1}, Type::Int32);
  const std::span<std::int32_t> earlier = tally.items<std::int32_t>();
  for (const std::int64_t gap : gaps) ++earlier[static_cast<Index>(gap)];
  std::exclusive_scan(earlier.begin(), earlier.end(), earlier.begin(), 0);
  Tensor destinations = Tensor::empty({std::ssize(gaps)}, Type::Int32);
  std::ranges::transform(gaps, destinations.items<std::int32_t>().begin(), [&](std::int64_t gap) {
    return static_cast<std::int32_t>(gap) + earlier[static_cast<Index>(gap)]++;
  });
  return destinations;
}

Tensor allBut(const Tensor& places, Index length) {
  Tensor kept = ones({length}, Type::Bool);
  setItems(kept, {places}, Tensor::scalar(false));
  return kept;
}

void setAlong(const Tensor& a, int axis, const Tensor& places, const Tensor& values) {
  std::vector<IndexPart> index(axis, ":");
  index.emplace_back(places);
  setItems(a, index, values);
}

}  // namespace

Tensor append(const Tensor& a, const Tensor& values, std::optional<int> axis) {
  return concatenate(asPythonArrays({a, values}), axis);
}

Tensor insert(const Tensor& a, const Places& places, const Tensor& values, std::optional<int> axis) {
  const auto [source, along] = toEdit(a, axis);
  const Index length = source.shape(along);
  const Tensor gaps = gapsOf(places, length, along);
  Tensor added = converted(values, a.dtype());
  if (gaps.size() == 1) {
    added = withLeadingAxes(added, source.ndim());
    // For a scalar position, the first axis of the values moves to the axis of insertion. For a list it does not.
    if (gaps.ndim() == 0) added = added.moved(0, along);
  }
  const Index count = gaps.size() == 1 ? added.shape(along) : gaps.size();
  Shape shape = source.shape();
  shape[along] = checkedLength(std::int64_t{length} + count);
  Tensor result = Tensor::empty(shape, a.dtype());
  if (gaps.size() == 1) {
    const auto gap = static_cast<Index>(valueOf<std::int64_t>(gaps));
    assign(result.sliced(along, 0, gap), source.sliced(along, 0, gap));
    assign(result.sliced(along, gap, count), added);
    assign(result.sliced(along, gap + count, length - gap), source.sliced(along, gap, length - gap));
  } else {
    const Tensor destinations = destinationsOf(gaps.items<const std::int64_t>(), length);
    setAlong(result, along, destinations, added);
    setAlong(result, along, allBut(destinations, shape[along]), source);
  }
  return result;
}

Tensor withoutPlaces(const Tensor& a, const Places& places, std::optional<int> axis) {
  const auto [source, along] = toEdit(a, axis);
  const Index length = source.shape(along);
  const Tensor given = placesAsTensor(places, length);
  if (given.dtype() == Type::Bool && given.shape() != Shape{length}) {
    fail(ErrorKind::Value, "a mask of shape {} does not match an axis of length {}", given.shape(), length);
  }
  if (given.size() == 1 && given.dtype() != Type::Bool) {
    const auto place = static_cast<Index>(valueOf<std::int64_t>(checkedPositions(given, length, 0)));
    const Tensor joined =
        concatenate({source.sliced(along, 0, place), source.sliced(along, place + 1, length - place - 1)}, along);
    return contiguous(joined);
  }
  return compress(allBut(given, length), source, along);
}

Tensor trimZeros(const Tensor& a, const std::string& ends, const std::optional<Axes>& axes) {
  const auto front = std::ranges::count(ends, 'f') + std::ranges::count(ends, 'F');
  const auto back = std::ranges::count(ends, 'b') + std::ranges::count(ends, 'B');
  if (ends.empty() || front > 1 || back > 1 || front + back != std::ssize(ends)) {
    fail(ErrorKind::Value, "trim must be 'f', 'b' or 'fb', got '{}'", ends);
  }
  const AxisSet trimmed = selectAxes(axes, a.ndim());
  const Tensor truth = truthOf(a);
  Tensor result = a.view(a.shape(), a.strides());
  for (int axis = 0; axis < a.ndim(); ++axis) {
    if (!trimmed[axis]) continue;
    // An empty tensor is not searched, since its other axes can be enormously long.
    if (a.size() == 0) {
      result = result.sliced(axis, 0, 0);
      continue;
    }
    Axes others(a.ndim());
    std::iota(others.begin(), others.end(), 0);
    std::erase(others, axis);
    const Tensor used = flatnonzero(reduce(ufunc<"logicalOr">(), truth, {others}));
    const std::span<const std::int32_t> positions = used.items<const std::int32_t>();
    const Index start = front == 0 || positions.empty() ? 0 : positions.front();
    const Index end = positions.empty() ? 0 : back == 0 ? a.shape(axis) : positions.back() + 1;
    result = result.sliced(axis, start, end - start);
  }
  return result;
}

}  // namespace nd
