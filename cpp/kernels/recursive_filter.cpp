#include "kernels/recursive_filter.h"

#include <algorithm>
#include <complex>
#include <vector>

#include "core/item.h"
#include "kernels/simd.h"

namespace nd::kernels {
namespace {

// A sample of each of two real lines.
using Pair = Vector<double>;
using Complex = std::complex<double>;

// The samples go through all sections a block at a time, so that they stay in the cache.
constexpr Index kBlock = 256;
constexpr Index kBiquadCoefficients = 6;

template <class T>
void runSection(const T* b, Index order, T* state, T* samples, Index count) {
  const T* const a = b + order + 1;
  // Each output waits for the first item of the state, so that one stays in a register.
  T next = state[0];
  for (T* sample = samples; sample < samples + count; ++sample) {
    const T x = *sample;
    const T y = next + b[0] * x;
    *sample = y;
    next = (order > 1 ? state[1] + b[1] * x : b[1] * x) - a[1] * y;
#pragma clang loop unroll(disable)
    for (Index k = 2; k < order; ++k) state[k - 1] = state[k] + b[k] * x - a[k] * y;
    if (order > 1) state[order - 1] = b[order] * x - a[order] * y;
  }
  state[0] = next;
}

// One section has to wait for its own last output. Several in one loop fill that time.
template <Index kSections>
void runBiquads(const Pair* coefficients, Pair* state, Pair* samples, Index count) {
  Pair held[2 * kSections];
#pragma unroll
  for (Index i = 0; i < 2 * kSections; ++i) held[i] = state[i];
#pragma clang loop unroll(disable)
  for (Pair* sample = samples; sample < samples + count; ++sample) {
    Pair x = *sample;
#pragma unroll
    for (Index section = 0; section < kSections; ++section) {
      const Pair* const b = coefficients + kBiquadCoefficients * section;
      const Pair* const a = b + 3;
      const Pair y = b[0] * x + held[2 * section];
      held[2 * section] = b[1] * x + held[2 * section + 1] - a[1] * y;
      held[2 * section + 1] = b[2] * x - a[2] * y;
      x = y;
    }
    *sample = x;
  }
#pragma unroll
  for (Index i = 0; i < 2 * kSections; ++i) state[i] = held[i];
}

template <class T>
void runSections(const Cascade& cascade, const T* coefficients, T* state, T* samples, Index count) {
  constexpr decltype(&runBiquads<1>) kBiquadLoops[] = {runBiquads<1>, runBiquads<2>, runBiquads<3>, runBiquads<4>};
  for (Index section = 0; section < cascade.sections;) {
    const T* const b = coefficients + section * 2 * (cascade.order + 1);
    T* const ownState = state + section * cascade.order;
    if constexpr (std::is_same_v<T, Pair>) {
      if (cascade.order == 2) {
        const Index together = std::min<Index>(std::size(kBiquadLoops), cascade.sections - section);
        kBiquadLoops[together - 1](b, ownState, samples, count);
        section += together;
        continue;
      }
    }
    runSection(b, cascade.order, ownState, samples, count);
    ++section;
  }
}

// The two doubles of each item, wherever they lie: two real lines, or the two parts of a complex one.
struct Halves {
  char* first;
  char* second;
  Index stride;

  [[gnu::noinline]] void read(Index start, Index count, void* items) const {
    const Lanes<double> lanes;
#pragma clang loop unroll(disable)
    for (Index i = 0, at = start * stride; i < count; ++i, at += stride) {
      const Pair pair = hn::Dup128VecFromValues(lanes, loadItem<double>(first + at), loadItem<double>(second + at));
      storeVector(static_cast<char*>(items) + i * kVectorBytes, pair);
    }
  }

  [[gnu::noinline]] void write(Index start, Index count, const void* items) const {
    const auto* const values = static_cast<const char*>(items);
#pragma clang loop unroll(disable)
    for (Index i = 0, at = start * stride; i < count; ++i, at += stride) {
      storeItem(first + at, loadItem<double>(values + i * kVectorBytes));
      storeItem(second + at, loadItem<double>(values + i * kVectorBytes + sizeof(double)));
    }
  }
};

template <class T>
void filter(const Cascade& cascade, const FilterLayout& layout, const FilterLine& first, const FilterLine& second) {
  constexpr Index kItemBytes = kIsComplex<T> ? sizeof(Complex) : sizeof(double);
  const auto halves = [](const char* one, const char* other, Index stride) {
    return Halves{const_cast<char*>(one), const_cast<char*>(other) + kItemBytes - sizeof(double), stride};
  };
  const Halves input = halves(first.input, second.input, layout.inputStride);
  const Halves output = halves(first.output, second.output, layout.outputStride);
  const Halves savedState = halves(first.state, second.state, kItemBytes);

  const Index stateCount = cascade.sections * cascade.order;
  const Index coefficientCount = 2 * (stateCount + cascade.sections);
  std::vector<T> scratch(coefficientCount + stateCount + std::min(kBlock, layout.length));
  T* const coefficients = scratch.data();
  T* const state = coefficients + coefficientCount;
  T* const samples = state + stateCount;
  halves(cascade.coefficients, cascade.coefficients, kItemBytes).read(0, coefficientCount, coefficients);
  savedState.read(0, stateCount, state);
  for (Index start = 0; start < layout.length; start += kBlock) {
    const Index count = std::min(kBlock, layout.length - start);
    input.read(start, count, samples);
    runSections(cascade, coefficients, state, samples, count);
    output.write(start, count, samples);
  }
  savedState.write(0, stateCount, state);
}

}  // namespace

void runCascade(DType dtype, const Cascade& cascade, const FilterLayout& layout, std::span<const FilterLine> lines) {
  // A real line that has no partner fills both lanes.
  if (!dtype.isComplex()) return filter<Pair>(cascade, layout, lines.front(), lines.back());
  for (const FilterLine& line : lines) filter<Complex>(cascade, layout, line, line);
}

}  // namespace nd::kernels
