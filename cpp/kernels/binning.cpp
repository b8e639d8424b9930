#include "kernels/binning.h"

#include <algorithm>
#include <vector>

#include "kernels/elementwise/cast.h"
#include "runtime/thread_pool.h"

namespace nd::kernels {
namespace {

void findInBlock(const double* values, Index count, std::span<const double> edges, std::int32_t* slots) {
  const double first = edges.front();
  const double last = edges.back();
  const auto bins = static_cast<std::int32_t>(edges.size() - 1);
  const double scale = bins / (last - first);
  for (Index i = 0; i < count; ++i) {
    const double value = values[i];
    const bool isInside = value >= first && value <= last;
    if (!isInside) {
      slots[i] = 0;
      continue;
    }
    // Rounding may put the guess in a neighbouring bin, so it is checked against the edges.
    const double guess = (value - first) * scale;
    std::int32_t bin = guess < bins ? static_cast<std::int32_t>(guess) : bins - 1;
    while (value < edges[bin]) --bin;
    while (value >= edges[bin + 1] && bin + 1 < bins) ++bin;
    slots[i] = bin + 1;
  }
}

}  // namespace

void findEvenSlots(DType dtype, const char* values, std::span<const double> edges, std::span<std::int32_t> slots) {
  parallelRanges(std::ssize(slots), 8, [&](Index begin, Index end) {
    constexpr Index kBlock = 1024;
    double block[kBlock];
    for (Index first = begin; first < end; first += kBlock) {
      const Index count = std::min(kBlock, end - first);
      castItems(dtype, Type::Float64, values + first * dtype.itemsize(), reinterpret_cast<char*>(block), count);
      findInBlock(block, count, edges, slots.data() + first);
    }
  });
}

void countSlots(std::span<const std::int32_t> slots, std::span<std::int32_t> totals) {
  // Each part of the input counts into totals of its own, which pays only if it has many more items than totals.
  constexpr Index kMostParts = 16;
  const Index length = std::ssize(totals);
  const Index parts = std::clamp<Index>(std::ssize(slots) / 8 / std::max(length, kTaskWork / 8), 1, kMostParts);
  const Index share = divideRoundingUp(std::ssize(slots), parts);
  const Index spacing = length + 64;  // Keeps two parts off one cache line.
  std::vector<std::int32_t> others((parts - 1) * spacing);
  parallelFor(parts, [&](Index part) {
    std::int32_t* counts = part == 0 ? totals.data() : others.data() + (part - 1) * spacing;
    const Index first = part * share;
    for (const std::int32_t slot : slots.subspan(first, std::min(share, std::ssize(slots) - first))) ++counts[slot];
  });
  for (Index part = 1; part < parts; ++part) {
    for (Index slot = 0; slot < length; ++slot) totals[slot] += others[(part - 1) * spacing + slot];
  }
}

void weighSlots(std::span<const std::int32_t> slots, const double* weights, std::span<double> totals) {
  for (const std::int32_t slot : slots) totals[slot] += *weights++;
}

}  // namespace nd::kernels
