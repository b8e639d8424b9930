#include "kernels/correlation.h"

#include <algorithm>
#include <span>

#include "core/item.h"
#include "kernels/simd.h"
#include "runtime/thread_pool.h"

namespace nd::kernels {
namespace {

// A long sum is made of partial sums of this many terms, which keeps its rounding error small.
constexpr Index kTermsPerPart = 256;
constexpr Index kVectorsPerTile = 4;

template <class T>
class Correlator {
 public:
  static constexpr Index kLanes = kVectorBytes / sizeof(T);
  static constexpr Index kTile = kVectorsPerTile * kLanes;

  explicit Correlator(const Correlation& job)
      : job_(job), signal_(reinterpret_cast<const T*>(job.signal)), taps_(reinterpret_cast<const T*>(job.taps)) {}

  // Neighbouring outputs share a load of each tap. The taps that only some of them use are added one output at a time.
  void writeTile(Index first) const {
    T* const outputs = reinterpret_cast<T*>(job_.outputs) + first;
    const Index count = std::min(kTile, job_.outputCount - first);
    const Index lag = job_.firstLag + first;
    const Index begin = firstTap(lag);
    const Index end = tapEnd(lag + kTile - 1);
    if (count < kTile || begin >= end) {
      for (Index i = 0; i < count; ++i) outputs[i] = outputAt(lag + i);
      return;
    }
    writeShared(outputs, lag, begin, end);
    if (end - begin == job_.tapCount) return;
    for (Index i = 0; i < kTile; ++i)
      outputs[i] += dot(lag + i, firstTap(lag + i), begin) + dot(lag + i, end, tapEnd(lag + i));
  }

  T outputAt(Index lag) const { return dot(lag, firstTap(lag), tapEnd(lag)); }

 private:
  Index firstTap(Index lag) const { return std::max<Index>(0, -lag); }
  Index tapEnd(Index lag) const { return std::min(job_.tapCount, job_.signalLength - lag); }

  void writeShared(T* outputs, Index lag, Index begin, Index end) const {
    const Lanes<T> lanes;
    for (Index part = begin; part < end; part += kTermsPerPart) {
      Vector<T> sums[kVectorsPerTile];
      for (Vector<T>& sum : sums) sum = hn::Zero(lanes);
      for (Index k = part; k < std::min(end, part + kTermsPerPart); ++k) {
        const Vector<T> tap = hn::Set(lanes, taps_[k]);
        for (Index v = 0; v < kVectorsPerTile; ++v) sums[v] += hn::LoadU(lanes, signal_ + (lag + k + v * kLanes)) * tap;
      }
      for (Index v = 0; v < kVectorsPerTile; ++v) {
        if (part > begin) sums[v] += hn::LoadU(lanes, outputs + v * kLanes);
        hn::StoreU(sums[v], lanes, outputs + v * kLanes);
      }
    }
  }

  [[gnu::noinline]] T dot(Index lag, Index begin, Index end) const {
    if (end - begin > kTermsPerPart) {
      const Index middle = begin + (end - begin) / 2 / kLanes * kLanes;
      return dot(lag, begin, middle) + dot(lag, middle, end);
    }
    const Lanes<T> lanes;
    Vector<T> sums = hn::Zero(lanes);
    for (; begin + kLanes <= end; begin += kLanes)
      sums += hn::LoadU(lanes, signal_ + (lag + begin)) * hn::LoadU(lanes, taps_ + begin);
    T parts[kLanes];
    hn::StoreU(sums, lanes, parts);
    T sum = 0;
    for (const T part : parts) sum += part;
#pragma clang loop vectorize(disable) unroll(disable)
    for (; begin < end; ++begin) sum += signal_[lag + begin] * taps_[begin];
    return sum;
  }

  Correlation job_;
  const T* signal_;
  const T* taps_;
};

}  // namespace

void correlate(DType dtype, const Correlation& correlation) {
  visitType(kFloats + TypeList<std::uint32_t, std::uint64_t>(), dtype, [&]<class T>() {
    constexpr Index kTile = Correlator<T>::kTile;
    parallelRanges(divideRoundingUp(correlation.outputCount, kTile), static_cast<double>(correlation.tapCount) * kTile,
                   [&](Index begin, Index end) {
                     const Correlator<T> correlator(correlation);
                     for (Index tile = begin; tile < end; ++tile) correlator.writeTile(tile * kTile);
                   });
  });
}

void correlateInPhases(DType dtype, const Correlation& correlation, const Phases& phases) {
  visitType(kFloats, dtype, [&]<class T>() {
    std::int64_t phase = (phases.firstStep % phases.count + phases.count) % phases.count;
    std::int64_t lag = correlation.firstLag + (phases.firstStep - phase) / phases.count;
    const Index wholeSamples = phases.stepsPerOutput / phases.count;
    const Index extraSteps = phases.stepsPerOutput % phases.count;
    Correlation row = correlation;
    for (T& output : std::span(reinterpret_cast<T*>(correlation.outputs), correlation.outputCount)) {
      row.taps = correlation.taps + phase * correlation.tapCount * sizeof(T);
      output = Correlator<T>(row).outputAt(static_cast<Index>(lag));
      const bool carries = phase + extraSteps >= phases.count;
      phase += extraSteps - (carries ? phases.count : 0);
      lag += wholeSamples + (carries ? 1 : 0);
    }
  });
}

}  // namespace nd::kernels
