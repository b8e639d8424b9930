// Division that rounds down, and its remainder.
#pragma once

#include <cmath>
#include <concepts>
#include <cstdint>

#include "kernels/elementwise/arithmetic.h"
#include "kernels/elementwise/batch.h"
#include "kernels/elementwise/integer.h"
#include "kernels/elementwise/narrowing.h"

namespace nd::kernels {

// Signed overflow is undefined in C++, and NumPy wraps.
template <std::integral T>
T wrappingNegative(T value) {
  return static_cast<T>(0 - static_cast<std::make_unsigned_t<T>>(value));
}

template <std::integral T>
T floorQuotient(T a, T b) {
  if (b == 0) return 0;
  // The lowest integer divided by -1 would trap.
  if (std::is_signed_v<T> && b == T(-1)) return wrappingNegative(a);
  const T quotient = a / b;
  return quotient * b != a && (a < 0) != (b < 0) ? quotient - 1 : quotient;
}

// Divides integers by one divisor, in doubles, since wasm cannot divide vectors of integers. The floor of x / d is the
// whole number nearest to (x + h) / d - 1/2, where h is 1/2 with the sign of d. That is never closer to a tie than h /
// d, which is more than the error of multiplying by 1 / d, as long as x and d have at most kExactBits.
template <std::integral T, bool kGivesRemainder>
class DivisionByScalar {
 public:
  static constexpr int kWork = 2;

  static bool accepts(T divisor) { return divisor != 0 && magnitudeOf(divisor) < std::uint64_t{1} << kExactBits; }

  explicit DivisionByScalar(T divisor)
      : divisor_(divisor),
        offset_(splat(Lanes<double>(), (divisor < 0 ? -0.5 : 0.5) - static_cast<double>(divisor) / 2)),
        inverse_(splat(Lanes<double>(), 1 / static_cast<double>(divisor))) {}

  HWY_INLINE Vector<T> operator()(Lanes<T> lanes, Vector<T> x, Vector<T> divisor) const {
    const Vector<T> quotient = quotientOf(x);
    return kGivesRemainder ? x - Multiply()(lanes, quotient, divisor) : quotient;
  }

 private:
  static constexpr int kExactBits = 48;

  // The quotient is in the lowest bits of the result.
  HWY_INLINE Vector<double> divide(Vector<double> x) const { return (x + offset_) * inverse_ + rounder_; }

  template <class V>
  HWY_INLINE V quotientOf(V x) const {
    using Lane = hn::TFromV<V>;
    const Lanes<Lane> lanes;
    if constexpr (sizeof(Lane) == 8) {
      const V lift = splat(lanes, std::is_signed_v<Lane> ? std::uint64_t{1} << (kExactBits - 1) : 0);
      const Lanes<std::uint32_t> words;
      const auto highBits =
          hn::BitCast(words, hn::ShiftRight<kExactBits>(hn::BitCast(Lanes<std::uint64_t>(), x + lift)));
      if (HWY_UNLIKELY(!hn::AllBits0(words, highBits))) {
        return hn::Dup128VecFromValues(lanes, floorQuotient(hn::GetLane(x), divisor_),
                                       floorQuotient(hn::ExtractLane(x, 1), divisor_));
      }
      const V rounderBits = hn::BitCast(lanes, rounder_);
      return hn::BitCast(lanes, divide(hn::BitCast(Lanes<double>(), x + rounderBits) - rounder_)) - rounderBits;
    } else {
      const Lanes<std::conditional_t<sizeof(Lane) == 4, double, hwy::MakeSigned<hwy::MakeWide<Lane>>>> wide;
      const auto half = [&](auto part) {
        if constexpr (sizeof(Lane) == 4) {
          return divide(part);
        } else {
          return quotientOf(part);
        }
      };
      return hn::BitCast(lanes, lowerHalves(half(hn::PromoteLowerTo(wide, x)), half(hn::PromoteUpperTo(wide, x))));
    }
  }

  T divisor_;
  Vector<double> offset_;
  Vector<double> inverse_;
  Vector<double> rounder_ = splat(Lanes<double>(), FloatFormat<double>::kRounder);
};

// Python's %: the result has the sign of the divisor.
struct Remainder {
  static constexpr int kWork = 4;
  // For 64-bit integers, Node 20 is quicker item by item.
  template <std::integral T>
    requires(sizeof(T) < 8)
  using ByScalar = DivisionByScalar<T, true>;

  template <std::integral T>
  T operator()(T a, T b) const {
    // The lowest integer divided by -1 would trap, like a division by zero.
    if (b == 0 || (std::is_signed_v<T> && b == T(-1))) return 0;
    const T rest = a % b;
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
  }
  template <std::floating_point T>
  T operator()(T a, T b) const {
    const T rest = std::fmod(a, b);
    if (rest == 0) return std::copysign(T(0), b);
    return (rest < 0) != (b < 0) ? rest + b : rest;
  }
};

struct FloorDivide {
  static constexpr int kWork = 4;
  template <std::integral T>
  using ByScalar = DivisionByScalar<T, false>;

  template <std::integral T>
  T operator()(T a, T b) const {
    return floorQuotient(a, b);
  }
  // From the exact remainder, because a / b may round up to a whole number.
  template <std::floating_point T>
  T operator()(T a, T b) const {
    if (b == 0) return a / b;
    const T rest = std::fmod(a, b);
    const T quotient = (a - rest) / b - (rest != 0 && (rest < 0) != (b < 0) ? 1 : 0);
    if (quotient == 0) return std::copysign(T(0), a / b);
    const T whole = std::floor(quotient);
    return quotient - whole > T(0.5) ? whole + 1 : whole;
  }
};

}  // namespace nd::kernels
