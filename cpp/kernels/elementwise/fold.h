#pragma once

#include <utility>

#include "core/item.h"
#include "kernels/simd.h"

namespace nd::kernels {

// A functor can have `prepare`, which a fold applies to the items before it combines them.
template <class F, class T>
HWY_INLINE Vector<T> loadToFold(const char* items) {
  if constexpr (requires { F::prepare(Lanes<T>(), Vector<T>()); }) return F::prepare(Lanes<T>(), loadVector<T>(items));
  return loadVector<T>(items);
}

template <class F, class T, int kVectors>
HWY_INLINE Vector<T> foldTree(const char* items) {
  if constexpr (kVectors == 1) {
    return loadToFold<F, T>(items);
  } else {
    constexpr int kHalf = kVectors / 2;
    return F()(Lanes<T>(), foldTree<F, T, kHalf>(items), foldTree<F, T, kHalf>(items + kHalf * kVectorBytes));
  }
}

// Leaves the combination of all items of the vector in its first.
template <class F, class T, int kItemSize, int kShift = kVectorBytes / 2>
HWY_INLINE Vector<T> foldLanes(Vector<T> vector) {
  if constexpr (kShift < kItemSize) {
    return vector;
  } else {
    const Lanes<T> lanes;
    return foldLanes<F, T, kItemSize, kShift / 2>(F()(lanes, vector, hn::ShiftRightBytes<kShift>(lanes, vector)));
  }
}

// Trees of eight vectors keep the adders busy and the chains of roundings short.
template <class F, class T, int kItemSize>
HWY_FLATTEN void foldVectors(const char* items, Index count, char* result) {
  constexpr int kTreeBytes = 8 * kVectorBytes;
  const Lanes<T> lanes;
  const char* const end = items + count * kItemSize;
  const auto nextItem = [&] {
    char item[kVectorBytes] = {};
    std::memcpy(item, std::exchange(items, items + kItemSize), kItemSize);
    return loadToFold<F, T>(item);
  };

  Vector<T> total;
  if (end - items < kVectorBytes) {
    total = nextItem();
  } else {
    total = loadToFold<F, T>(items);
    items += kVectorBytes;
    if (end - items >= kVectorBytes + kTreeBytes) {
      Vector<T> other = loadToFold<F, T>(items);
#pragma clang loop unroll(disable)
      for (items += kVectorBytes; end - items >= kTreeBytes; items += kTreeBytes) {
        total = std::exchange(other, F()(lanes, total, foldTree<F, T, 8>(items)));
      }
      total = F()(lanes, total, other);
    }
#pragma clang loop unroll(disable)
    for (; end - items >= kVectorBytes; items += kVectorBytes) total = F()(lanes, total, loadToFold<F, T>(items));
    total = foldLanes<F, T, kItemSize>(total);
  }
#pragma clang loop unroll(disable)
  while (items < end) total = F()(lanes, total, nextItem());
  char bytes[kVectorBytes];
  storeVector(bytes, total);
  std::memcpy(result, bytes, kItemSize);
}

// F::QuickFold replaces each NaN with a stand-in. Only when the result is that stand-in does F have to decide.
template <class F, class T>
void foldFloatsQuickly(const char* items, Index count, char* result) {
  char quick[sizeof(T)];
  foldVectors<typename F::QuickFold, T, sizeof(T)>(items, count, quick);
  if (loadItem<T>(quick) == F::QuickFold::kStandIn) return foldVectors<F, T, sizeof(T)>(items, count, result);
  std::memcpy(result, quick, sizeof(T));
}

template <class F, class T>
void foldItems(const char* items, Index count, char* result) {
  T total = loadItem<T>(items);
  for (Index i = 1; i < count; ++i) total = F()(total, loadItem<T>(items + i * sizeof(T)));
  storeItem(result, total);
}

}  // namespace nd::kernels
