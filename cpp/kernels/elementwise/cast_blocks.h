// Vector forms of the casts that the compiler would leave scalar or vectorise poorly. Each has:
//   kItems                    the items in a block
//   convert(source, target)   converts a block, or returns false to leave it to the scalar cast
#pragma once

#include <concepts>
#include <cstdint>

#include "kernels/elementwise/batch.h"
#include "kernels/elementwise/narrowing.h"

namespace nd::kernels {

template <class From, class To>
struct CastBlock {};

// Four floats as the bits of int32s. A value that is out of range gives the lowest int32.
template <std::floating_point From>
HWY_INLINE Vector<std::uint32_t> truncateFour(const char* source) {
  const Lanes<From> lanes;
  const Lanes<std::uint32_t> words;
  const auto fits = [&](Vector<From> x) { return hn::VecFromMask(lanes, hn::Abs(x) < splat(lanes, 0x1p31)); };
  const Vector<std::uint32_t> lowest = splat(words, 0x1p31);
  const Vector<From> first = loadVector<From>(source);
  if constexpr (sizeof(From) == 4) {
    const auto whole = hn::ConvertTo(Lanes<std::int32_t>(), first);
    return hn::IfVecThenElse(hn::BitCast(words, fits(first)), hn::BitCast(words, whole), lowest);
  } else {
    const Vector<From> second = loadVector<From>(source + kVectorBytes);
    const Vector<From> rounder = splat(lanes, FloatFormat<From>::kRounder);
    return hn::IfVecThenElse(lowerHalves(fits(first), fits(second)),
                             lowerHalves(hn::Trunc(first) + rounder, hn::Trunc(second) + rounder), lowest);
  }
}

// A vector of unsigned integers of kSize bytes, from as many items. Integers wrap, and floats go through int32.
template <class From, std::size_t kSize>
HWY_INLINE auto readNarrowed(const char* source) {
  if constexpr (std::floating_point<From> && kSize == 4) {
    return truncateFour<From>(source);
  } else if constexpr (kSize == sizeof(From)) {
    return loadVector<From>(source);
  } else {
    constexpr std::size_t kHalfBytes = kVectorBytes / (2 * kSize) * sizeof(From);
    return lowerHalves(readNarrowed<From, 2 * kSize>(source), readNarrowed<From, 2 * kSize>(source + kHalfBytes));
  }
}

template <class From, class To>
concept NarrowsToInteger =
    std::integral<To> && !std::same_as<To, bool> &&
    (std::floating_point<From> ? sizeof(To) < 4 || std::same_as<To, std::int32_t> : sizeof(To) < sizeof(From));

template <class From, class To>
  requires NarrowsToInteger<From, To>
struct CastBlock<From, To> {
  static constexpr int kItems = 16;
  HWY_INLINE static bool convert(const char* source, char* target) {
#pragma clang loop unroll(full)
    for (std::size_t i = 0; i < kItems; i += kVectorBytes / sizeof(To)) {
      storeVector(target + i * sizeof(To), readNarrowed<From, sizeof(To)>(source + i * sizeof(From)));
    }
    return true;
  }
};

template <class From>
  requires(sizeof(From) > 1)
struct CastBlock<From, bool> {
  static constexpr int kItems = kVectorBytes;
  HWY_INLINE static bool convert(const char* source, char* target) {
    const auto next = [&] {
      return loadVector<From>(std::exchange(source, source + kVectorBytes)) != hn::Zero(Lanes<From>());
    };
    storeVector(target, hn::Neg(narrowMasks<From, sizeof(From)>(next)));
    return true;
  }
};

// Integers of up to 51 bits can be read from, or written into, the lowest bits of a double.
inline constexpr std::uint64_t kEmbeddedLimit = std::uint64_t{1} << 51;

template <std::floating_point From, std::integral To>
  requires(sizeof(To) == 8 || std::same_as<To, std::uint32_t>)
struct CastBlock<From, To> {
  static constexpr int kItems = Batch<double>::kItems;
  HWY_INLINE static bool convert(const char* source, char* target) {
    const auto x = Batch<double>::from([&](int i) {
      const auto two = hn::LoadU(hn::Rebind<From, Lanes<double>>(), reinterpret_cast<const From*>(source) + 2 * i);
      if constexpr (sizeof(From) == 4) {
        return hn::PromoteTo(Lanes<double>(), two);
      } else {
        return two;
      }
    });
    if (!allTrue(abs(x) < kEmbeddedLimit)) return false;
    const Batch<double> rounder = FloatFormat<double>::kRounder;
    const Batch<std::uint64_t> whole = (trunc(x) + rounder).bits() - rounder.bits();
    if constexpr (sizeof(To) == 8) {
      whole.store(reinterpret_cast<std::uint64_t*>(target));
    } else {
      storeVector(target, lowerHalves(whole[0], whole[1]));
      storeVector(target + kVectorBytes, lowerHalves(whole[2], whole[3]));
    }
    return true;
  }
};

template <std::integral From>
  requires(sizeof(From) == 8)
struct CastBlock<From, double> {
  static constexpr int kItems = Batch<double>::kItems;
  HWY_INLINE static bool convert(const char* source, char* target) {
    const auto x = Batch<std::uint64_t>::load(reinterpret_cast<const std::uint64_t*>(source));
    const auto excess = std::is_signed_v<From> ? (x + kEmbeddedLimit) >> 52 : x >> 51;
    if (!allTrue(excess == 0)) return false;
    const Batch<double> rounder = FloatFormat<double>::kRounder;
    ((x + rounder.bits()).as<double>() - rounder).store(reinterpret_cast<double*>(target));
    return true;
  }
};

template <>
struct CastBlock<double, float> {
  static constexpr int kItems = Batch<float>::kItems;
  HWY_INLINE static bool convert(const char* source, char* target) {
    Batch<float>::from([&](int i) {
      const char* four = source + 2 * i * kVectorBytes;
      return demoteBoth(loadVector<double>(four), loadVector<double>(four + kVectorBytes));
    }).store(reinterpret_cast<float*>(target));
    return true;
  }
};

}  // namespace nd::kernels
