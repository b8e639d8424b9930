#include "iter/reduce.h"

#include <algorithm>
#include <cstdlib>

#include "iter/staging.h"
#include "iter/walk.h"
#include "runtime/thread_pool.h"

namespace nd {
namespace {

enum Operand : std::uint8_t { kInput, kResult, kParameter };

constexpr Index kMostStepsAlong = 32;
// The most bytes to fold in one call. With many more, the lanes of a widening sum would overflow.
constexpr Index kLongestFold = 65536;

// The reduced positions are cut into steps, and runs of steps into segments that are tasks of their own.
// Going along, a step is a tile that folds to one item. Going across, it is one position of a whole tile of results.
class Reduction {
 public:
  Reduction(const Tensor& input, AxisSet axes, const ReduceLoops& loops, const Tensor& result)
      : input_(input),
        loops_(loops),
        itemsize_(loops.dtype.itemsize()),
        staging_{input.dtype(), loops.dtype, loops.cast},
        kept_(input.shape(), {&input, &result, loops.parameter != nullptr ? loops.parameter : &result}, ~axes),
        reduced_(input.shape(), {&input}, axes) {
    kept_.followMemoryOf(kInput);
    reduced_.followMemoryOf(kInput);
    const Index keptStride = std::abs(kept_.columns().strides[kInput]);
    const Index reducedStride = std::abs(reduced_.columns().strides[kInput]);
    const bool interleaved = kept_.count() > 1 && keptStride < reducedStride;
    across_ =
        (reduced_.count() < 24 && kept_.count() > reduced_.count()) || (interleaved && kept_.columns().length >= 16);

    if (!across_ && loops.foldUncast != nullptr) {
      staging_.wanted = input.dtype();
      fold_ = loops.foldUncast;
    }

    const Index capacity = Buffer::kBytes / std::max(staging_.wanted.itemsize(), input.itemsize());
    kept_.cutInOrder(across_ ? capacity : 1);
    // Integers come out the same in any order, so one run that needs no buffer can be folded in longer steps.
    const bool isOneRun =
        reduced_.columns().length == reduced_.count() && reduced_.columns().strides[kInput] == input.itemsize();
    const bool foldsLong = !across_ && !loops.dtype.isInexact() && isPlain() && isOneRun;
    const bool rounds = loops.dtype.isInexact() && fold_ == loops.fold;
    reduced_.cutForSpeed(foldsLong ? kLongestFold / input.itemsize() : rounds ? capacity / 2 : capacity);
    steps_ = across_ ? reduced_.count() : reduced_.tileCount();
    // Interleaved results read the same cache lines, so their segments are short enough to stay in the cache.
    stepsPerSegment_ = across_ ? 128 : interleaved || foldsLong ? 4 : kMostStepsAlong;
  }

  Index segments() const { return divideRoundingUp(steps_, stepsPerSegment_); }

  // Writes one result for each segment, each after the other.
  void run(char* partials, Index resultBytes) const {
    const Index tiles = kept_.tileCount();
    const double tasks = static_cast<double>(segments()) * static_cast<double>(tiles);
    const double workPerItem = static_cast<double>(staging_.wanted.itemsize()) / (isPlain() ? 12 : 4);
    const double work = static_cast<double>(input_.size()) * workPerItem / tasks + 32;
    parallelRanges(segments() * tiles, work, [&](Index begin, Index end) {
      Buffer total;
      Buffer parameters;
      std::optional<RunCache> cache;
      if (loops_.computed != nullptr) cache.emplace(*loops_.computed);
      for (Index task = begin; task < end; ++task) {
        const Index segment = task / tiles;
        const Tile tile = kept_.tile(task % tiles);
        const Index first = segment * stepsPerSegment_;
        reduceSteps({tile, readParameters(tile, parameters), cache ? &*cache : nullptr}, first,
                    std::min(stepsPerSegment_, steps_ - first), total.bytes);
        copyPlane(kept_.plane(tile, kResult, partials + segment * resultBytes),
                  flatPlane(total.bytes, tile.extent, itemsize_), tile.extent, itemsize_);
      }
    });
  }

 private:
  struct Results {
    const Tile& tile;
    char* parameters;
    RunCache* cache;
  };

  bool isPlain() const {
    return loops_.prepare == nullptr && loops_.computed == nullptr && staging_.held == staging_.wanted;
  }

  char* readParameters(const Tile& tile, Buffer& buffer) const {
    if (loops_.parameter == nullptr) return nullptr;
    const Staging staging = {loops_.dtype, loops_.dtype, loops_.cast};
    return staging.read(kept_.plane(tile, kParameter, loops_.parameter->data()), tile.extent, buffer.bytes);
  }

  void callLoop(Loop loop, char* left, char* right, Index rightStride, char* target, Index count) const {
    const Addresses data = {left, right, target};
    const Offsets strides = {itemsize_, rightStride, itemsize_};
    loop(data.data(), strides.data(), count);
  }

  // The items always go into `buffer`, since the cache's next run replaces its own copy.
  char* computeItems(const Plane& plane, Extent extent, RunCache& cache, char* buffer) const {
    Buffer gathered;
    const auto offset = static_cast<Index>(plane.data - input_.storage().data());
    char* items = staging_.read(cache.read(offset, plane, extent, input_.itemsize(), gathered.bytes), extent, buffer);
    const Index size = staging_.wanted.itemsize();
    if (items != buffer) copyPlane(flatPlane(buffer, extent, size), flatPlane(items, extent, size), extent, size);
    return buffer;
  }

  char* readItems(const Plane& plane, Extent extent, const Results& results, char* buffer) const {
    char* items = results.cache != nullptr ? computeItems(plane, extent, *results.cache, buffer)
                                           : staging_.read(plane, extent, buffer);
    if (loops_.prepare == nullptr) return items;
    callLoop(loops_.prepare, items, results.parameters, across_ ? itemsize_ : 0, buffer, extent.count());
    return buffer;
  }

  void foldAlong(const Results& results, Index step, char* total) const {
    Buffer buffer;
    const Tile tile = reduced_.tile(step);
    const Plane plane = reduced_.plane(tile, kInput, input_.data() + results.tile.offsets[kInput]);
    fold_(readItems(plane, tile.extent, results, buffer.bytes), tile.extent.count(), total);
  }

  void foldSteps(const Results& results, Index first, Index count, char* total) const {
    if (count == 1) return foldAlong(results, first, total);
    Buffer totals;
    for (Index i = 0; i < count; ++i) foldAlong(results, first + i, totals.bytes + i * itemsize_);
    loops_.fold(totals.bytes, count, total);
  }

  void combineAcross(const Results& results, Index first, Index count, char* total) const {
    const Extent extent = results.tile.extent;
    const auto read = [&](Index step, char* buffer) {
      const Plane plane = kept_.plane(results.tile, kInput, input_.data() + reduced_.position(step)[kInput]);
      return readItems(plane, extent, results, buffer);
    };
    char* soFar = read(first, total);
    Buffer buffer;
    for (Index step = first + 1; step < first + count; ++step, soFar = total) {
      callLoop(loops_.combine, soFar, read(step, buffer.bytes), itemsize_, total, extent.count());
    }
    if (soFar != total) {
      copyPlane(flatPlane(total, extent, itemsize_), flatPlane(soFar, extent, itemsize_), extent, itemsize_);
    }
  }

  void reduceSteps(const Results& results, Index first, Index count, char* total) const {
    if (!across_) return foldSteps(results, first, count, total);
    if (count <= 16) return combineAcross(results, first, count, total);
    Buffer second;
    reduceSteps(results, first, count / 2, total);
    reduceSteps(results, first + count / 2, count - count / 2, second.bytes);
    callLoop(loops_.combine, total, second.bytes, itemsize_, total, results.tile.extent.count());
  }

  const Tensor& input_;
  const ReduceLoops& loops_;
  Index itemsize_;
  Staging staging_;
  Fold fold_ = loops_.fold;
  Walk kept_;
  Walk reduced_;
  bool across_;
  Index steps_;
  Index stepsPerSegment_;
};

}  // namespace

Shape keptShape(const Shape& shape, AxisSet axes) {
  Shape kept = shape;
  for (int axis = 0; axis < shape.size(); ++axis) {
    if (axes[axis]) kept[axis] = 1;
  }
  return kept;
}

Tensor reduceElements(const Tensor& input, AxisSet axes, const ReduceLoops& loops) {
  Tensor result = Tensor::empty(keptShape(input.shape(), axes), loops.dtype);
  if (result.size() == 0) return result;
  const Reduction reduction(input, axes, loops, result);
  const Index resultBytes = result.size() * result.itemsize();
  if (reduction.segments() == 1) {
    reduction.run(result.data(), resultBytes);
    return result;
  }
  const Tensor partials = Tensor::empty({reduction.segments(), result.size()}, loops.dtype);
  reduction.run(partials.data(), resultBytes);
  const ReduceLoops plain = {loops.dtype, loops.combine, loops.fold, loops.cast};
  return reduceElements(partials, AxisSet().set(0), plain).view(result.shape(), result.strides());
}

}  // namespace nd
