#include "ops/signal/filtering.h"

#include <algorithm>
#include <vector>

#include "iter/walk.h"
#include "kernels/correlation.h"
#include "kernels/recursive_filter.h"
#include "kernels/sort/keys.h"
#include "kernels/stencil.h"
#include "ops/creation/copy.h"
#include "ops/creation/filling.h"
#include "ops/signal/sums_of_products.h"
#include "runtime/error.h"
#include "runtime/thread_pool.h"

namespace nd {
namespace {

// The places where a window fits inside a contiguous tensor. Positions and offsets count items.
class Windows {
 public:
  // Only the items where `footprint` is true get an offset.
  Windows(const Shape& shape, const Tensor& footprint) : resultShape_(shape), strides_(contiguousStrides(shape, 1)) {
    const Shape& window = footprint.shape();
    if (window.size() != shape.size() || footprint.size() == 0)
      fail(ErrorKind::Value, "a window of shape {} does not suit shape {}", window, shape);
    for (int axis = 0; axis < shape.size(); ++axis)
      resultShape_[axis] = std::max<Index>(shape[axis] - window[axis] + 1, 0);
    const Tensor mask = contiguous(footprint, Type::Bool);
    for (Index k = 0; k < mask.size(); ++k) {
      if (mask.items<bool>()[k]) offsets_.push_back(positionOf(k, window));
    }
    // A line of results goes on across the last axes for as long as the window is flat along them.
    for (int axis = shape.size() - 1; axis >= 0; --axis) {
      lineLength_ *= resultShape_[axis];
      if (window[axis] > 1) break;
    }
  }

  const Shape& resultShape() const { return resultShape_; }
  std::span<const Index> offsets() const { return offsets_; }

  // Visits runs of results whose windows start at adjacent items.
  void forEachRun(double workPerResult, FunctionRef<void(Index input, Index result, Index count)> visit) const {
    if (resultShape_.product() == 0) return;
    constexpr Index kUsualRun = 2048;
    const Index run = std::min(lineLength_, std::max(kUsualRun, static_cast<Index>(offsets_.size())));
    const Index runsPerLine = divideRoundingUp(lineLength_, run);
    parallelRanges(resultShape_.product() / lineLength_ * runsPerLine, workPerResult * run,
                   [&](Index begin, Index end) {
                     for (Index i = begin; i < end; ++i) {
                       const Index start = i % runsPerLine * run;
                       const Index result = i / runsPerLine * lineLength_ + start;
                       visit(positionOf(result, resultShape_), result, std::min(run, lineLength_ - start));
                     }
                   });
  }

 private:
  // The position in the tensor of item `number` of a box that starts at its corner.
  Index positionOf(Index number, const Shape& box) const {
    Index position = 0;
    for (int axis = box.size() - 1; axis >= 0; number /= box[axis--]) position += number % box[axis] * strides_[axis];
    return position;
  }

  Shape resultShape_;
  Strides strides_;
  std::vector<Index> offsets_;
  Index lineLength_ = 1;
};

}  // namespace

std::pair<Tensor, Tensor> recursiveFilter(const Tensor& sections, const Tensor& x, int axis, const Tensor& state,
                                          bool backwards) {
  if (sections.ndim() != 3 || sections.shape(1) != 2 || sections.shape(2) < 2)
    fail(ErrorKind::Value, "the sections cannot have shape {}", sections.shape());
  axis = normalizeAxis(axis, x.ndim());
  const bool isComplex = sections.dtype().isComplex() || x.dtype().isComplex() || state.dtype().isComplex();
  const DType dtype = isComplex ? Type::Complex128 : Type::Float64;
  const Tensor coefficients = contiguous(sections, dtype);
  const kernels::Cascade cascade = {coefficients.data(), sections.shape(0), sections.shape(2) - 1};

  Shape stateShape = x.shape();
  stateShape.erase(axis);
  const Index lines = stateShape.product();
  stateShape.append({cascade.sections, cascade.order});
  const Tensor lastState = astype(state.broadcast(stateShape), dtype, Order::C);
  const Tensor result = Tensor::empty(x.shape(), dtype);
  if (result.size() == 0) return {result, lastState};

  const Index length = x.shape(axis);
  const auto inOrder = [&](const Tensor& a) { return backwards ? a.sliced(axis, length - 1, length, -1) : a; };
  const Tensor from = inOrder(converted(x, dtype));
  const Tensor to = inOrder(result);
  const Walk walk(x.shape(), {&from, &to}, AxisSet().set().reset(axis));
  const Index stateCount = cascade.sections * cascade.order;
  const auto lineAt = [&](Index line) {
    const Offsets offsets = walk.position(line);
    char* const ownState = lastState.data() + line * stateCount * dtype.itemsize();
    return kernels::FilterLine{from.data() + offsets[0], to.data() + offsets[1], ownState};
  };
  parallelRanges(divideRoundingUp(lines, 2), 8.0 * length * stateCount, [&](Index begin, Index end) {
    for (Index first = 2 * begin; first < 2 * end; first += 2) {
      const Index count = std::min<Index>(2, lines - first);
      const kernels::FilterLine pair[] = {lineAt(first), lineAt(first + count - 1)};
      kernels::runCascade(dtype, cascade, {length, from.stride(axis), to.stride(axis)}, std::span(pair, count));
    }
  });
  return {result, lastState};
}

Tensor correlateWindows(const Tensor& a, const Tensor& weights, bool skipsZeros) {
  const Tensor used = skipsZeros ? astype(weights, Type::Bool, Order::C) : ones(weights.shape(), Type::Bool);
  const Windows windows(a.shape(), used);
  return sumsOfProducts(a, weights, [&](const Tensor& items, const Tensor& allWeights) {
    const Index size = items.itemsize();
    const Tensor usedWeights = copy(allWeights);
    for (Index k = 0, kept = 0; k < used.size(); ++k) {
      if (used.items<bool>()[k]) std::copy_n(allWeights.data() + k * size, size, usedWeights.data() + kept++ * size);
    }
    Tensor sums = Tensor::empty(windows.resultShape(), items.dtype());
    windows.forEachRun(static_cast<double>(windows.offsets().size()) + 1, [&](Index input, Index result, Index count) {
      kernels::weightedSums(items.dtype(), items.data() + input * size, windows.offsets(), usedWeights.data(),
                            sums.data() + result * size, count);
    });
    return sums;
  });
}

Tensor rankWindows(const Tensor& a, const Tensor& footprint, int rank) {
  if (!a.dtype().isReal()) fail(ErrorKind::Type, "the input must be real, got {}", a.dtype());
  const Windows windows(a.shape(), footprint);
  if (rank < 0 || std::cmp_greater_equal(rank, windows.offsets().size()))
    fail(ErrorKind::Value, "rank {} is not within a window of {} items", rank, windows.offsets().size());

  const Tensor items = contiguous(a);
  kernels::KeyColumns columns;
  kernels::appendKeyColumns(columns, a.dtype(), items.data(), a.itemsize());
  const DType keyType = a.itemsize() == 8 ? Type::Int64 : Type::Int32;
  const Index keySize = keyType.itemsize();
  const Index slack = kernels::RankFilter::kSlackBytes / keySize;
  const Tensor keys = Tensor::empty({checkedLength(std::int64_t{a.size()} + slack)}, keyType);
  cleared(keys.sliced(0, a.size(), slack));
  parallelRanges(a.size(), 2, [&](Index begin, Index end) {
    kernels::encodeKeys(columns[0], begin, end - begin, keys.data() + begin * keySize);
  });

  const kernels::RankFilter filter(windows.offsets(), rank, keySize);
  Tensor ranked = Tensor::empty(windows.resultShape(), a.dtype());
  windows.forEachRun(filter.workPerOutput() + 1, [&](Index input, Index result, Index count) {
    std::vector<char> chosen((count + slack) * keySize);
    filter.run(keys.data() + input * keySize, chosen.data(), count);
    kernels::decodeKeys(columns[0], chosen.data(), count, ranked.data() + result * a.itemsize());
  });
  return ranked;
}

Tensor polyphase(const Tensor& x, const Tensor& phases, std::int64_t firstStep, int down, std::int64_t count) {
  if (x.ndim() == 0 || phases.ndim() != 2 || phases.size() == 0 || down < 1)
    fail(ErrorKind::Value, "cannot resample shape {} with taps of shape {}", x.shape(), phases.shape());
  if (!phases.dtype().isInexact()) fail(ErrorKind::Type, "the taps must be floats, got {}", phases.dtype());
  const Index length = x.shape().back();
  const Index outputCount = checkedLength(count);
  Shape shape = x.shape();
  shape[x.ndim() - 1] = outputCount;
  return sumsOfProducts(x, phases, [&](const Tensor& signal, const Tensor& taps) {
    Tensor result = Tensor::empty(shape, signal.dtype());
    const Index size = signal.itemsize();
    parallelRanges(result.size(), taps.shape(1) + 16, [&](Index begin, Index end) {
      while (begin < end) {
        const Index first = begin % outputCount;
        const Index run = std::min(end - begin, outputCount - first);
        const char* const line = signal.data() + begin / outputCount * length * size;
        kernels::correlateInPhases(signal.dtype(),
                                   {line, length, taps.data(), taps.shape(1), result.data() + begin * size, run, 0},
                                   {taps.shape(0), firstStep + std::int64_t{first} * down, down});
        begin += run;
      }
    });
    return result;
  });
}

}  // namespace nd
