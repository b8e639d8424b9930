#include "ops/reduction/segments.h"

#include <cstring>

#include "iter/reduce.h"
#include "ops/common/integers.h"
#include "ops/creation/copy.h"
#include "ops/reduction/accumulate.h"
#include "ops/reduction/reductions.h"
#include "runtime/error.h"

namespace nd {
namespace {

// A longer run goes through `reduceElements`, whose pairwise order keeps rounding errors small.
constexpr Index kLongestFold = 4096;

// Combines `count` neighbouring layers of `width` items each, starting `shift` bytes into `items`.
void reduceLayers(const Ufunc& function, const Resolution& chosen, const Tensor& items, Index shift, Index count,
                  Index width, char* total) {
  const Index itemsize = items.itemsize();
  const Index layerBytes = width * itemsize;
  char* const first = items.data() + shift;
  const Fold fold = width == 1 ? chosen.loop.fold : nullptr;
  if (fold != nullptr && count <= kLongestFold) return fold(first, count, total);
  if (fold != nullptr) {
    const ReduceLoops loops = {chosen.computed, chosen.loop.loop, fold, nullptr};
    std::memcpy(total, reduceElements(items.view({count}, {itemsize}, shift), 1, loops).data(), itemsize);
    return;
  }
  if (function.rules.intercept != nullptr) {
    const Tensor rest = items.view({(count - 1) * width}, {itemsize}, shift + layerBytes);
    vetOperands(function, rest, rest, chosen.operands);
  }
  std::memcpy(total, first, layerBytes);
  for (Index i = 1; i < count; ++i) runLoop(function, chosen, total, first + i * layerBytes, total, width);
}

}  // namespace

Tensor reduceSegments(const Ufunc& function, const Tensor& a, const Tensor& indices, int axis,
                      std::optional<DType> dtype, const MaybeTensor& out) {
  const Resolution chosen = resolveRunning(function, a, dtype, out);
  const int along = normalizeAxis(axis, a.ndim());
  if (indices.ndim() != 1) fail(ErrorKind::Value, "indices must have one axis, got shape {}", indices.shape());
  const Tensor positions = wholeNumbers(indices, "indices");
  const std::span<const std::int64_t> starts = positions.items<const std::int64_t>();
  const Index length = a.shape(along);
  for (const std::int64_t start : starts) {
    if (start < 0 || start >= length) fail(ErrorKind::Index, "index {} is out of bounds for length {}", start, length);
  }

  Shape shape = a.shape();
  shape[along] = indices.size();
  const Tensor totals = Tensor::empty(shape, chosen.computed);
  const Tensor items = contiguous(chosen.operands.isNarrow() ? converted(a, chosen.operands) : a, chosen.computed);
  const Index width = shape.slice(along + 1, shape.size()).product();
  const Index layerBytes = width * items.itemsize();
  char* total = totals.data();
  for (Index block = 0; total < totals.data() + totals.size() * totals.itemsize(); ++block) {
    for (std::size_t i = 0; i < starts.size(); ++i, total += layerBytes) {
      const auto start = static_cast<Index>(starts[i]);
      const Index stop = i + 1 < starts.size() ? static_cast<Index>(starts[i + 1]) : length;
      reduceLayers(function, chosen, items, (block * length + start) * layerBytes, std::max<Index>(stop - start, 1),
                   width, total);
    }
  }
  return deliver(converted(totals, chosen.result), out, Casting::Unsafe);
}

}  // namespace nd
