#include "kernels/stencil.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <ranges>
#include <utility>

#include "core/item.h"
#include "kernels/simd.h"

namespace nd::kernels {
namespace {

template <class T>
void sumWeighted(const T* inputs, std::span<const Index> offsets, const T* weights, T* outputs, Index count) {
  constexpr Index kVectors = 6;
  constexpr Index kLanes = kVectorBytes / sizeof(T);
  constexpr Index kTile = kVectors * kLanes;
  if (count < kTile) {
    for (Index i = 0; i < count; ++i) {
      T sum = 0;
#pragma clang loop vectorize(disable) unroll(disable)
      for (std::size_t k = 0; k < offsets.size(); ++k) sum += inputs[i + offsets[k]] * weights[k];
      outputs[i] = sum;
    }
    return;
  }
  const Lanes<T> lanes;
  for (Index next = 0; next < count; next += kTile) {
    // The last tile overlaps the one before it.
    const Index first = std::min(next, count - kTile);
    Vector<T> sums[kVectors];
    for (Vector<T>& sum : sums) sum = hn::Zero(lanes);
#pragma clang loop unroll(disable)
    for (std::size_t k = 0; k < offsets.size(); ++k) {
      const Vector<T> weight = hn::Set(lanes, weights[k]);
      for (Index v = 0; v < kVectors; ++v)
        sums[v] += hn::LoadU(lanes, inputs + first + offsets[k] + v * kLanes) * weight;
    }
    for (Index v = 0; v < kVectors; ++v) hn::StoreU(sums[v], lanes, outputs + first + v * kLanes);
  }
}

// The first of `count` sorted keys that is not below `key`. No branch depends on the keys.
template <class Key>
Key* lowerBound(Key* sorted, Index count, Key key) {
  for (; count > 1; count -= count / 2) sorted += sorted[count / 2 - 1] < key ? count / 2 : 0;
  return sorted + (count == 1 && *sorted < key ? 1 : 0);
}

}  // namespace

void weightedSums(DType dtype, const char* inputs, std::span<const Index> offsets, const char* weights, char* outputs,
                  Index count) {
  visitType(kFloats + TypeList<std::uint32_t, std::uint64_t>(), dtype, [&]<class T>() {
    sumWeighted(reinterpret_cast<const T*>(inputs), offsets, reinterpret_cast<const T*>(weights),
                reinterpret_cast<T*>(outputs), count);
  });
}

RankFilter::RankFilter(std::span<const Index> offsets, Index rank, Index keySize)
    : offsets_(offsets), rank_(rank), keySize_(keySize) {
  for (const Index offset : offsets) {
    if (runs_.empty() || runs_.back().last + 1 != offset) runs_.push_back({offset, offset});
    runs_.back().last = offset;
  }
  // Both estimates are in cycles.
  const auto size = static_cast<double>(offsets.size());
  const double depth = std::bit_width(offsets.size());
  const double networkWork = size * depth * depth / (keySize == 4 ? 20 : 7);
  const double slidingWork = static_cast<double>(runs_.size()) * (40 + 12 * depth + size * keySize / 100);
  work_ = std::min(networkWork, slidingWork);
  if (slidingWork < networkWork) return;
  runs_.clear();
  buildNetwork();
}

// Batcher's merge exchange, without the comparisons that cannot affect the place `rank_`.
void RankFilter::buildNetwork() {
  const auto size = static_cast<Index>(offsets_.size());
  const auto top = static_cast<Index>(std::bit_ceil(offsets_.size()) / 2);
  for (Index bit = top; bit > 0; bit /= 2) {
    for (Index limit = 2 * top, distance = bit; limit > bit; limit /= 2, distance = limit - bit) {
      const Index wanted = limit == 2 * top ? 0 : bit;
      for (Index i = 0; i + distance < size; ++i) {
        if ((i & bit) == wanted) comparisons_.push_back({i, i + distance});
      }
    }
  }
  std::vector<char> matters(size);
  matters[rank_] = 1;
  auto kept = comparisons_.end();
  for (const Span pair : std::views::reverse(comparisons_)) {
    if (matters[pair.first] == 0 && matters[pair.last] == 0) continue;
    matters[pair.first] = matters[pair.last] = 1;
    *--kept = pair;
  }
  comparisons_.erase(comparisons_.begin(), kept);
}

template <class Key>
void RankFilter::runNetwork(const Key* keys, Key* outputs, Index count) const {
  constexpr Index kLanes = kVectorBytes / sizeof(Key);
  constexpr Index kTile = kSlackBytes / sizeof(Key);
  const Lanes<Key> lanes;
  const auto copyTile = [&](const Key* from, Key* to) {
    for (Index i = 0; i < kTile; i += kLanes) hn::StoreU(hn::LoadU(lanes, from + i), lanes, to + i);
  };
  std::vector<Key> scratch(offsets_.size() * kTile);
  Key* const places = scratch.data();
  for (Index first = 0; first < count; first += kTile) {
    Key* place = places;
    for (const Index offset : offsets_) copyTile(keys + first + offset, std::exchange(place, place + kTile));
    for (const auto [low, high] : comparisons_) {
      for (Index i = 0; i < kTile; i += kLanes) {
        const Vector<Key> a = hn::LoadU(lanes, places + low * kTile + i);
        const Vector<Key> b = hn::LoadU(lanes, places + high * kTile + i);
        // There is no instruction for the lesser of two 64-bit lanes.
        const Vector<Key> lesser = sizeof(Key) == 4 ? hn::Min(a, b) : hn::IfThenElse(hn::Lt(b, a), b, a);
        const Vector<Key> greater = sizeof(Key) == 4 ? hn::Max(a, b) : hn::Xor(hn::Xor(a, b), lesser);
        hn::StoreU(lesser, lanes, places + low * kTile + i);
        hn::StoreU(greater, lanes, places + high * kTile + i);
      }
    }
    copyTile(places + rank_ * kTile, outputs + first);
  }
}

template <class Key>
void RankFilter::slide(const Key* keys, Key* outputs, Index count) const {
  const auto size = static_cast<Index>(offsets_.size());
  std::vector<Key> scratch(size);
  Key* const sorted = scratch.data();
  for (Index k = 0; k < size; ++k) sorted[k] = keys[offsets_[k]];
  std::make_heap(sorted, sorted + size);
  std::sort_heap(sorted, sorted + size);
  outputs[0] = sorted[rank_];
  for (Index i = 1; i < count; ++i) {
    for (const auto [first, last] : runs_) {
      const Key entering = keys[i + last];
      Key* const gap = lowerBound(sorted, size, keys[i - 1 + first]);
      Key* const place = lowerBound(sorted, size, entering);
      if (place > gap) {
        std::memmove(gap, gap + 1, (place - gap - 1) * sizeof(Key));
        place[-1] = entering;
      } else {
        std::memmove(place + 1, place, (gap - place) * sizeof(Key));
        *place = entering;
      }
    }
    outputs[i] = sorted[rank_];
  }
}

void RankFilter::run(const char* keys, char* outputs, Index count) const {
  const auto runWith = [&]<class Key>(Key /*example*/) {
    const auto loop = runs_.empty() ? &RankFilter::runNetwork<Key> : &RankFilter::slide<Key>;
    (this->*loop)(reinterpret_cast<const Key*>(keys), reinterpret_cast<Key*>(outputs), count);
  };
  keySize_ == 4 ? runWith(std::int32_t{}) : runWith(std::int64_t{});
}

}  // namespace nd::kernels
