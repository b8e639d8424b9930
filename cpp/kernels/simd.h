#pragma once

#include <hwy/highway.h>

#include <concepts>

namespace nd::kernels {

namespace hn = hwy::HWY_NAMESPACE;

// Always 128 bits, as in wasm, so that a native build adds in the same order and gives the same bits.
inline constexpr int kVectorBytes = 16;
template <class T>
using Lanes = hn::Full128<T>;
template <class T>
using Vector = hn::Vec<Lanes<T>>;

template <class D>
concept FloatLanes = std::floating_point<hn::TFromD<D>>;
template <class D>
concept IntegerLanes = std::integral<hn::TFromD<D>>;

template <class T>
HWY_INLINE Vector<T> loadVector(const char* address) {
  return hn::LoadU(Lanes<T>(), reinterpret_cast<const T*>(address));
}

template <class V>
HWY_INLINE void storeVector(char* address, V vector) {
  hn::StoreU(vector, hn::DFromV<V>(), reinterpret_cast<hn::TFromV<V>*>(address));
}

template <class D>
HWY_INLINE hn::Vec<D> splat(D lanes, double value) {
  return hn::Set(lanes, static_cast<hn::TFromD<D>>(value));
}

}  // namespace nd::kernels
