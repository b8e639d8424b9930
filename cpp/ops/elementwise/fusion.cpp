#include "ops/elementwise/fusion.h"

#include <numeric>

#include "iter/reduce.h"
#include "ops/common/literals.h"
#include "ops/creation/copy.h"
#include "ops/reduction/arg_reductions.h"
#include "ops/shape/views.h"
#include "runtime/error.h"
#include "runtime/thread_pool.h"

namespace nd {
namespace {

bool fitsOneRun(const Chain& chain) { return chain.shape().product() <= chain.goodRun(); }

// The chain's result laid out as plain calls would, on the storage of `flat`.
Tensor laidOut(const Chain& chain, const Tensor& flat) {
  Strides strides = chain.shape();
  Index stride = flat.itemsize();
  for (int place = strides.size() - 1; place >= 0; --place) {
    const int axis = chain.naturalOrder()[place];
    strides[axis] = stride;
    stride *= chain.shape()[axis];
  }
  return flat.view(chain.shape(), strides);
}

// Splits `count` pieces of `length` elements each into runs of whole pieces.
void forEachRun(const Chain& chain, Index count, Index length, FunctionRef<void(Index first, Index count)> visit) {
  const Index step = std::max<Index>(chain.goodRun() / length, 1);
  parallelRanges(divideRoundingUp(count, step), chain.workPerItem() * static_cast<double>(step * length),
                 [&](Index begin, Index end) {
                   for (Index run = begin; run < end; ++run) visit(run * step, std::min(step, count - run * step));
                 });
}

Tensor positionOfExtreme(const Tensor& a, std::optional<int> axis, bool largest) {
  return (largest ? argmax : argmin)(a, axis, {}, false);
}

// Finds the winner of each run of a long line, and then the winner among those.
std::int32_t scanLongLine(const Chain& chain, Index start, Index length, bool largest) {
  const Tensor winners = Tensor::empty({divideRoundingUp(length, chain.goodRun())}, chain.dtype());
  std::vector<std::int32_t> positions(winners.size());
  forEachRun(chain, length, 1, [&](Index first, Index count) {
    const Tensor values = chain.run(start + first, count);
    const auto position = static_cast<Index>(valueOf<std::int64_t>(positionOfExtreme(values, 0, largest)));
    positions[first / chain.goodRun()] = static_cast<std::int32_t>(first + position);
    assign(winners.selected(0, first / chain.goodRun()), values.selected(0, position));
  });
  return positions[valueOf<std::int64_t>(positionOfExtreme(winners, 0, largest))];
}

}  // namespace

Tensor computeFused(Chain& chain) {
  if (fitsOneRun(chain)) return chain.whole();
  chain.countInOrder(chain.naturalOrder());
  const Tensor flat = Tensor::empty({chain.shape().product()}, chain.dtype());
  forEachRun(chain, flat.size(), 1, [&](Index first, Index count) {
    const Tensor part = flat.sliced(0, first, count);
    chain.run(first, count, &part);
  });
  return laidOut(chain, flat);
}

Tensor reduceFused(Chain& chain, ReduceOptions options,
                   FunctionRef<Tensor(const Tensor&, const ReduceOptions&)> reduction) {
  if (fitsOneRun(chain)) return reduction(chain.whole(), options);
  chain.countInOrder(chain.naturalOrder());
  const auto run = [&](Index first, Index count) { return chain.run(first, count); };
  const Computed computed = {chain.shape().product(), chain.dtype().itemsize(), chain.goodRun(), run};
  options.computed = &computed;
  return reduction(laidOut(chain, Tensor::empty({}, chain.dtype())), options);
}

Tensor argExtremeFused(Chain& chain, std::optional<int> axis, const MaybeTensor& out, bool keepdims, bool largest) {
  if (fitsOneRun(chain)) return (largest ? argmax : argmin)(chain.whole(), axis, out, keepdims);
  requirePositionOutput(out);
  const Shape& shape = chain.shape();
  Axes order(shape.size());
  std::iota(order.begin(), order.end(), 0);
  if (axis) {
    const auto moved = order.begin() + normalizeAxis(*axis, shape.size());
    std::rotate(moved, moved + 1, order.end());
  }
  chain.countInOrder(order);

  const AxisSet axes = axis ? AxisSet().set(order.back()) : selectAxes(std::nullopt, shape.size());
  const Index length = reducedCount(shape, axes);
  const Tensor result = Tensor::empty(keptShape(shape, axes), Type::Int32);
  const Tensor positions = ravel(result);
  forEachRun(chain, result.size(), length, [&](Index first, Index count) {
    if (length > chain.goodRun()) {
      positions.items<std::int32_t>()[first] = scanLongLine(chain, first * length, length, largest);
    } else {
      const Tensor lines = reshape(chain.run(first * length, count * length), {count, length});
      assign(positions.sliced(0, first, count), positionOfExtreme(lines, 1, largest));
    }
  });
  return finishReduction(result, axes, keepdims, out);
}

}  // namespace nd
