#pragma once

#include <utility>

#include "core/item.h"
#include "kernels/simd.h"

namespace nd::kernels {

template <class F, class T, int kVectors>
HWY_INLINE Vector<T> foldTree(const char* items) {
  if constexpr (kVectors == 1) {
    return loadVector<T>(items);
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
    T item[kVectorBytes / sizeof(T)] = {};
    std::memcpy(item, std::exchange(items, items + kItemSize), kItemSize);
    return hn::LoadU(lanes, item);
  };

  Vector<T> total;
  if (end - items < kVectorBytes) {
    total = nextItem();
  } else {
    total = loadVector<T>(items);
    items += kVectorBytes;
    if (end - items >= kVectorBytes + kTreeBytes) {
      Vector<T> other = loadVector<T>(items);
#pragma clang loop unroll(disable)
      for (items += kVectorBytes; end - items >= kTreeBytes; items += kTreeBytes) {
        total = std::exchange(other, F()(lanes, total, foldTree<F, T, 8>(items)));
      }
      total = F()(lanes, total, other);
    }
#pragma clang loop unroll(disable)
    for (; end - items >= kVectorBytes; items += kVectorBytes) total = F()(lanes, total, loadVector<T>(items));
    total = foldLanes<F, T, kItemSize>(total);
  }
#pragma clang loop unroll(disable)
  while (items < end) total = F()(lanes, total, nextItem());
  char bytes[kVectorBytes];
  storeVector(bytes, total);
  std::memcpy(result, bytes, kItemSize);
}

template <class F, class T>
void foldItems(const char* items, Index count, char* result) {
  T total = loadItem<T>(items);
  for (Index i = 1; i < count; ++i) total = F()(total, loadItem<T>(items + i * sizeof(T)));
  storeItem(result, total);
}

}  // namespace nd::kernels
