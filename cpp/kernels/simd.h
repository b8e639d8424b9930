#pragma once

#include <hwy/highway.h>

#include <concepts>
#include <cstdint>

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

// One bit for each byte that is not zero, the first in the lowest.
HWY_INLINE std::uint16_t bitsOfFlags(Vector<std::uint8_t> flags) {
  const auto isZero = flags == hn::Zero(Lanes<std::uint8_t>());
#ifdef __wasm__
  // Highway does this without wasm's instruction for it.
  return static_cast<std::uint16_t>(~wasm_i8x16_bitmask(isZero.raw));
#else
  return static_cast<std::uint16_t>(~hn::BitsFromMask(Lanes<std::uint8_t>(), isZero));
#endif
}

// Hides a constant from the compiler, which then makes it once before a loop. It would otherwise repeat it at each use
// as though that were free, and the engines build each one from four instructions.
template <class V>
HWY_INLINE V hoisted(V constant) {
#ifdef __wasm__
  asm("" : "+r"(constant.raw));
#endif
  return constant;
}

template <class D>
HWY_INLINE hn::Vec<D> splat(D lanes, double value) {
  return hoisted(hn::Set(lanes, static_cast<hn::TFromD<D>>(value)));
}

}  // namespace nd::kernels
