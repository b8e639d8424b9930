// Circular and hyperbolic functions and their inverses. Those with `fast` are used through WithFallback.
#pragma once

#include <cmath>
#include <numbers>

#include "kernels/elementwise/elementary.h"
#include "kernels/elementwise/with_fallback.h"

namespace nd::kernels {

// Reducing an angle leaves an error in proportion to it, which shows where the result is tiny beside the angle.
template <class T>
HWY_INLINE auto isAwayFromZeros(Batch<T> result, Batch<T> x) {
  return isSmallerThan(x, 5e4, 1e6) & (abs(result) >= abs(x) * byPrecision<T>(0x1p-20, 0x1p-40));
}

struct Sin {
  static auto fast(auto x) {
    const auto result = ElementaryFor<decltype(x)>::sin(x);
    return Attempt{result, isAwayFromZeros(result, x)};
  }
  static auto exact(auto x) { return std::sin(x); }
};

struct Cos {
  static auto fast(auto x) {
    const auto result = ElementaryFor<decltype(x)>::cos(x);
    return Attempt{result, isAwayFromZeros(result, x)};
  }
  static auto exact(auto x) { return std::cos(x); }
};

struct Tan {
  template <class T>
  static Attempt<T> fast(Batch<T> x) {
    const Batch<T> result = Elementary<T>::tan(x);
    const auto isAwayFromPoles = isSmallerThan(result * x, 0x1p20, 0x1p40);
    return {result, isAwayFromZeros(result, x) & isAwayFromPoles};
  }
  static auto exact(auto x) { return std::tan(x); }
};

struct Sinh {
  static auto fast(auto x) {
    const auto excess = ElementaryFor<decltype(x)>::expm1(abs(x));
    return Attempt{(0.5 * (excess + excess / (excess + 1))) | signOf(x), hasNormalExp(x)};
  }
  static auto exact(auto x) { return std::sinh(x); }
};

struct Cosh {
  static auto fast(auto x) {
    const auto growth = ElementaryFor<decltype(x)>::exp(abs(x));
    return Attempt{0.5 * growth + 0.5 / growth, hasNormalExp(x)};
  }
  static auto exact(auto x) { return std::cosh(x); }
};

struct Tanh {
  static auto fast(auto x) {
    // Beyond 20 the result rounds to 1.
    const auto size = min(abs(x), 20);
    const auto excess = ElementaryFor<decltype(x)>::expm1(size + size);
    const auto isNumber = abs(x) >= 0;
    return Attempt{(excess / (excess + 2)) | signOf(x), isNumber};
  }
  static auto exact(auto x) { return std::tanh(x); }
};

struct Arcsin {
  static auto fast(auto x) { return Attempt{ElementaryFor<decltype(x)>::asin(x), abs(x) < 1}; }
  static auto exact(auto x) { return std::asin(x); }
};

struct Arccos {
  static auto fast(auto x) { return Attempt{ElementaryFor<decltype(x)>::acos(x), abs(x) < 1}; }
  static auto exact(auto x) { return std::acos(x); }
};

// The lanes whose square does not overflow.
auto hasFiniteSquare(auto x) { return isSmallerThan(x, 1e18, 1e150); }

struct Arctan {
  static auto fast(auto x) { return Attempt{ElementaryFor<decltype(x)>::atan(x), hasFiniteSquare(x)}; }
  static auto exact(auto x) { return std::atan(x); }
};

struct Arctan2 {
  static constexpr int kWork = 12;
  static auto fast(auto y, auto x) {
    return Attempt{ElementaryFor<decltype(x)>::atan2(y, x), isPositiveAndNormal(abs(x) + abs(y))};
  }
  static auto exact(auto y, auto x) { return std::atan2(y, x); }
};

struct Arctanh {
  static constexpr int kWork = 12;
  static auto fast(auto x) {
    const auto size = abs(x);
    return Attempt{(0.5 * ElementaryFor<decltype(x)>::log1p((size + size) / (1 - size))) | signOf(x), size < 1};
  }
  static auto exact(auto x) { return std::atanh(x); }
};

struct Arcsinh {
  static constexpr int kWork = 12;
  static auto fast(auto x) {
    const auto square = x * x;
    const auto excess = abs(x) + square / (1 + sqrt(square + 1));
    return Attempt{ElementaryFor<decltype(x)>::log1p(excess) | signOf(x), hasFiniteSquare(x)};
  }
  static auto exact(auto x) { return std::asinh(x); }
};

struct Arccosh {
  static constexpr int kWork = 12;
  static auto fast(auto x) {
    const auto excess = (x - 1) + sqrt((x - 1) * (x + 1));
    return Attempt{ElementaryFor<decltype(x)>::log1p(excess), (x >= 1) & hasFiniteSquare(x)};
  }
  // musl's formula gives numbers for large negative arguments.
  static auto exact(auto x) { return x < 1 ? NAN : std::acosh(x); }
};

template <bool kToRadians>
struct ConvertAngle {
  template <class D, class V>
  V operator()(D lanes, V x) const {
    constexpr auto kPi = std::numbers::pi_v<hn::TFromD<D>>;
    return hn::Mul(x, hn::Set(lanes, kToRadians ? kPi / 180 : 180 / kPi));
  }
};

}  // namespace nd::kernels
