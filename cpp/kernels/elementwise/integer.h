// Functors on divisors and on the digits of whole numbers.
#pragma once

#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <numeric>

namespace nd::kernels {

// The absolute value. It is unsigned, so that the lowest integer does not overflow.
template <std::integral T>
std::make_unsigned_t<T> magnitudeOf(T value) {
  const auto bits = static_cast<std::make_unsigned_t<T>>(value);
  return value < 0 ? 0 - bits : bits;
}

// C's %: the result has the sign of the dividend.
struct Fmod {
  static constexpr int kWork = 4;
  template <std::integral T>
  T operator()(T a, T b) const {
    return b == 0 || (std::is_signed_v<T> && b == T(-1)) ? 0 : a % b;
  }
  template <std::floating_point T>
  T operator()(T a, T b) const {
    return std::fmod(a, b);
  }
};

struct Gcd {
  static constexpr int kWork = 24;
  template <std::integral T>
  T operator()(T a, T b) const {
    return static_cast<T>(std::gcd(magnitudeOf(a), magnitudeOf(b)));
  }
};

struct Lcm {
  static constexpr int kWork = 24;
  template <std::integral T>
  T operator()(T a, T b) const {
    using Wide = std::common_type_t<std::make_unsigned_t<T>, unsigned>;
    const Wide divisor = std::gcd(magnitudeOf(a), magnitudeOf(b));
    return static_cast<T>(divisor == 0 ? 0 : magnitudeOf(a) / divisor * magnitudeOf(b));
  }
};

struct BitwiseCount {
  template <std::integral T>
  std::uint8_t operator()(T x) const {
    return static_cast<std::uint8_t>(std::popcount(magnitudeOf(x)));
  }
};

}  // namespace nd::kernels
