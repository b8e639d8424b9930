// Conversions between float32 and the narrower formats. They have no branches, so loops over them vectorise.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "core/item.h"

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

  static float widen(Item item) {
    const std::uint32_t bits = item.bits;
    if constexpr (kRebias == 0) return std::bit_cast<float>(bits << kDropped);
    const std::int32_t magnitude = static_cast<std::int32_t>(bits) & kMagnitudeMask;
    const std::int32_t normal = (magnitude << kDropped) + kRebias;
    // Read as if it had the smallest normal exponent, a subnormal is too large by just the leading 1.
    const float subnormal = std::bit_cast<float>(normal + (1 << 23)) - std::bit_cast<float>(kSmallestNormal);
    std::int32_t wide = normal < kSmallestNormal ? std::bit_cast<std::int32_t>(subnormal) : normal;
    wide |= magnitude >= kOverflow ? kWideInfinity : 0;
    return std::bit_cast<float>(wide | (bits << kSignShift & 0x80000000U));
  }

  // To nearest, and to even on a tie.
  static Item narrow(float value) {
    const auto bits = std::bit_cast<std::uint32_t>(value);
    const auto magnitude = static_cast<std::int32_t>(bits & INT32_MAX);
    const std::int32_t finite = std::min(magnitude, kWideInfinity);
    std::int32_t code = (finite - kRebias + (1 << (kDropped - 1)) - 1 + (finite >> kDropped & 1)) >> kDropped;
    if constexpr (kRebias != 0) {
      // Adding this leaves the subnormal's code, rounded by the hardware, in the lowest bits.
      constexpr std::int32_t kAligner = kSmallestNormal + (kDropped << 23);
      const float aligned = std::bit_cast<float>(finite) + std::bit_cast<float>(kAligner);
      code = finite < kSmallestNormal ? std::bit_cast<std::int32_t>(aligned) - kAligner : std::min(code, kOverflow);
    }
    code = magnitude > kWideInfinity ? kNan : code;
    return {static_cast<Item::Bits>(code | (bits & 0x80000000U) >> kSignShift)};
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
