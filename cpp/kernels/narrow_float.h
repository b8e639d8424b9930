// Conversions between float32 and the narrower formats.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

#include "core/item.h"
#include "kernels/simd.h"

namespace nd::kernels {

template <Type kFormat>
struct NarrowFormat {
  using Item = NarrowFloat<kFormat>;
  static constexpr DTypeInfo kInfo = DType(kFormat).info();
  static constexpr int kMantissaBits = kInfo.digits - 1;
  static constexpr int kDropped = 23 - kMantissaBits;
  static constexpr int kSignShift = 32 - kInfo.itemsize * 8;
  static constexpr std::int32_t kMagnitudeMask = INT32_MAX >> kSignShift;
  static constexpr std::int32_t kRebias = (128 - (1 << (kInfo.exponentBits - 1))) << 23;
  static constexpr std::int32_t kSmallestNormal = kRebias + (1 << 23);
  // What too large a value becomes: infinity or, in a format without one, NaN.
  static constexpr std::int32_t kOverflow =
      kInfo.hasInfinity ? kMagnitudeMask >> kMantissaBits << kMantissaBits : kMagnitudeMask;
  static constexpr std::int32_t kNan = kOverflow | 1 << (kMantissaBits - 1);
  static constexpr std::int32_t kWideInfinity = 0x7F800000;

  using Words = Vector<std::int32_t>;
  static Words word(std::int32_t value) { return hoisted(hn::Set(Lanes<std::int32_t>(), value)); }
  static Words bitsOf(Vector<float> values) { return hn::BitCast(Lanes<std::int32_t>(), values); }
  static Vector<float> floatsOf(Words bits) { return hn::BitCast(Lanes<float>(), bits); }

  // Each item is in the low bits of a word.
  static Vector<float> widenLanes(Words items) {
    if constexpr (kRebias == 0) return floatsOf(hn::ShiftLeft<kDropped>(items));
    const Words magnitude = items & word(kMagnitudeMask);
    const Words normal = hn::ShiftLeft<kDropped>(magnitude) + word(kRebias);
    // Read as if it had the smallest normal exponent, a subnormal is too large by just the leading 1. For a normal
    // number the same sum is not below the right value.
    const Words subnormal = bitsOf(floatsOf(normal + word(1 << 23)) - floatsOf(word(kSmallestNormal)));
    const Words special = hn::IfThenElseZero(magnitude > word(kOverflow - 1), word(kWideInfinity));
    return floatsOf(hn::Min(normal, subnormal) | special | hn::ShiftLeft<kSignShift>(items ^ magnitude));
  }

  // To nearest, and to even on a tie.
  static Words narrowLanes(Vector<float> values) {
    const Words magnitude = bitsOf(values) & word(INT32_MAX);
    const Words finite = hn::Min(magnitude, word(kWideInfinity));
    const Words lastBit = hn::ShiftRight<kDropped>(finite) & word(1);
    Words code = hn::ShiftRight<kDropped>(finite + word((1 << (kDropped - 1)) - 1 - kRebias) + lastBit);
    if constexpr (kRebias != 0) {
      // Adding this leaves the subnormal's code, rounded by the hardware, in the lowest bits.
      const Words aligner = word(kSmallestNormal + (kDropped << 23));
      const Words subnormal = bitsOf(floatsOf(finite) + floatsOf(aligner)) - aligner;
      code = hn::IfThenElse(finite < word(kSmallestNormal), subnormal, hn::Min(code, word(kOverflow)));
    }
    const Words sign = hn::ShiftRight<31>(bitsOf(values)) & word(kMagnitudeMask + 1);
    return hn::IfThenElse(magnitude > word(kWideInfinity), word(kNan), code) | sign;
  }

  static float widen(Item item) { return hn::GetLane(widenLanes(hn::Set(Lanes<std::int32_t>(), item.bits))); }
  static Item narrow(float value) {
    return {static_cast<Item::Bits>(hn::GetLane(narrowLanes(hn::Set(Lanes<float>(), value))))};
  }
};

// Truncates, and sets the last bit if anything was lost. Rounding that to fewer digits equals rounding just once.
inline float roundToOdd(double value) {
  const auto nearest = static_cast<float>(value);
  const double back = nearest;
  const std::uint32_t truncated = std::bit_cast<std::uint32_t>(nearest) - (std::abs(back) > std::abs(value) ? 1 : 0);
  return std::bit_cast<float>(truncated | (back < value || back > value ? 1 : 0));
}

template <std::integral T>
float roundToOdd(T value) {
  const std::uint64_t magnitude = value < 0 ? 0 - static_cast<std::uint64_t>(value) : static_cast<std::uint64_t>(value);
  const std::uint64_t lost = (magnitude >> 53) != 0 ? magnitude & 0x7FF : 0;
  const auto exact = static_cast<double>((magnitude - lost) | (lost != 0 ? 0x800 : 0));
  return roundToOdd(value < 0 ? -exact : exact);
}

}  // namespace nd::kernels
