// Packs several vectors into one with narrower lanes.
#pragma once

#include "kernels/simd.h"

namespace nd::kernels {

// The lower halves of the lanes of two vectors.
template <class V>
HWY_INLINE auto lowerHalves(V first, V second) {
  const Lanes<hwy::UnsignedFromSize<sizeof(hn::TFromV<V>) / 2>> narrow;
  return hn::ConcatEven(narrow, hn::BitCast(narrow, second), hn::BitCast(narrow, first));
}

inline Vector<float> demoteBoth(Vector<double> first, Vector<double> second) {
  const hn::Half<Lanes<float>> two;
  return hn::Combine(Lanes<float>(), hn::DemoteTo(two, second), hn::DemoteTo(two, first));
}

// All ones or all zeros in each lane, from `kCount` masks of T narrowed into one vector.
template <class T, int kCount, class Next>
HWY_INLINE auto narrowMasks(const Next& next) {
  if constexpr (kCount == 1) {
    return hn::BitCast(Lanes<hwy::MakeSigned<T>>(), hn::VecFromMask(Lanes<T>(), next()));
  } else {
    const auto low = narrowMasks<T, kCount / 2>(next);
    const auto high = narrowMasks<T, kCount / 2>(next);
    const Lanes<hwy::SignedFromSize<sizeof(T) / kCount>> narrow;
    if constexpr (sizeof(hn::TFromV<decltype(low)>) == 8) {
      return hn::BitCast(narrow, lowerHalves(low, high));
    } else {
      return hn::OrderedDemote2To(narrow, low, high);
    }
  }
}

}  // namespace nd::kernels
