#include "kernels/arg_extreme.h"

#include <algorithm>

#include "kernels/elementwise/fold.h"
#include "kernels/ordering.h"

namespace nd::kernels {
namespace {

template <class T>
bool isNan(T value) {
  return value != value;
}

template <bool kLargest, class T>
bool beats(T challenger, T best) {
  if (isNan(best)) return false;
  if (isNan(challenger)) return true;
  if constexpr (kIsComplex<T>)
    return kLargest ? Less()(best, challenger) : Less()(challenger, best);
  else
    return kLargest ? best < challenger : challenger < best;
}

template <class T, bool kLargest>
Index scanItems(const char* items, Index count) {
  Index position = 0;
  T best = loadItem<T>(items);
  for (Index i = 1; i < count; ++i) {
    const T item = loadItem<T>(items + i * sizeof(T));
    if (!beats<kLargest>(item, best)) continue;
    best = item;
    position = i;
  }
  return position;
}

// Folds block by block, without keeping positions, and then searches the one block that won.
template <class T, bool kLargest>
Index scanBlocks(const char* items, Index count) {
  constexpr Index kLanes = kVectorBytes / sizeof(T);
  constexpr Index kBlock = 66 * kLanes;  // A length that foldVectors covers with whole trees of vectors.
  if (count < 4 * kLanes) return scanItems<T, kLargest>(items, count);
  T best = loadItem<T>(items);
  Index position = 0;
  for (Index start = 0; start < count && !isNan(best); start += kBlock) {
    T extreme;
    foldVectors<Extreme<kLargest>, T, sizeof(T)>(items + start * sizeof(T), std::min(kBlock, count - start),
                                                 reinterpret_cast<char*>(&extreme));
    if (!beats<kLargest>(extreme, best)) continue;
    best = extreme;
    position = start;
  }
  const Lanes<T> lanes;
  for (;; position += kLanes) {
    position = std::min(position, count - kLanes);
    const Vector<T> vector = loadVector<T>(items + position * sizeof(T));
    const auto found = isNan(best) ? hn::Ne(vector, vector) : hn::Eq(vector, hn::Set(lanes, best));
    if (!hn::AllFalse(lanes, found)) return position + static_cast<Index>(hn::FindKnownFirstTrue(lanes, found));
  }
}

}  // namespace

ArgExtreme argExtremeFor(DType dtype, bool largest) {
  ArgExtreme scan = nullptr;
  visitType(kNumbers, dtype == Type::Bool ? Type::UInt8 : dtype, [&]<class T>() {
    if constexpr (kIsComplex<T>)
      scan = largest ? scanItems<T, true> : scanItems<T, false>;
    else
      scan = largest ? scanBlocks<T, true> : scanBlocks<T, false>;
  });
  return scan;
}

}  // namespace nd::kernels
