// Functors that compare. Complex numbers are ordered by their real parts first, as in NumPy.
#pragma once

#include <complex>
#include <cstdint>

#include "kernels/elementwise/floating.h"
#include "kernels/simd.h"

namespace nd::kernels {

struct Equal {
  static constexpr bool kSignless = true;
  template <class D, class V>
  auto operator()(D, V a, V b) const {
    return hn::Eq(a, b);
  }
  template <class T>
  bool operator()(std::complex<T> a, std::complex<T> b) const {
    return a == b;
  }
};

struct NotEqual {
  static constexpr bool kSignless = true;
  template <class D, class V>
  auto operator()(D, V a, V b) const {
    return hn::Ne(a, b);
  }
  template <class T>
  bool operator()(std::complex<T> a, std::complex<T> b) const {
    return a != b;
  }
};

struct Less {
  template <class D, class V>
  auto operator()(D, V a, V b) const {
    return hn::Lt(a, b);
  }
  template <class T>
  bool operator()(std::complex<T> a, std::complex<T> b) const {
    return !IsNan()(a) && !IsNan()(b) && (a.real() == b.real() ? a.imag() < b.imag() : a.real() < b.real());
  }
};

struct LessEqual {
  template <class D, class V>
  auto operator()(D, V a, V b) const {
    if constexpr (FloatLanes<D>)
      return hn::Le(a, b);
    else
      return hn::Not(hn::Lt(b, a));
  }
  template <class T>
  bool operator()(std::complex<T> a, std::complex<T> b) const {
    return a == b || Less()(a, b);
  }
};

// For reductions, in which a NaN either wins or loses. It becomes the infinity that does the same, so that a step is
// one instruction. Highway's Max and Min give their second operand if either is NaN.
template <bool kLargest, bool kNanWins>
struct ExtremeWithoutNan {
  static constexpr double kStandIn = kLargest == kNanWins ? INFINITY : -INFINITY;

  template <class D, class V>
  static V prepare(D lanes, V x) {
    return kStandIn > 0 ? hn::Min(x, splat(lanes, kStandIn)) : hn::Max(x, splat(lanes, kStandIn));
  }
  template <class D, class V>
  V operator()(D, V a, V b) const {
    return kLargest ? hn::Max(b, a) : hn::Min(b, a);
  }
};

// The larger or the smaller of two, and NaN if either is.
template <bool kLargest>
struct Extreme {
  static constexpr bool kFolds = true;
  using QuickFold = ExtremeWithoutNan<kLargest, true>;
  template <class D, class V>
  V operator()(D, V a, V b) const {
    if constexpr (FloatLanes<D>) {
      return hn::IfThenElse(hn::IsNaN(b), b, kLargest ? hn::Max(b, a) : hn::Min(b, a));
    } else if constexpr (sizeof(hn::TFromD<D>) < 8) {
      return kLargest ? hn::Max(a, b) : hn::Min(a, b);
    } else {
      return hn::IfThenElse(kLargest ? hn::Lt(a, b) : hn::Lt(b, a), b, a);
    }
  }
  template <class T>
  std::complex<T> operator()(std::complex<T> a, std::complex<T> b) const {
    return IsNan()(a) || (kLargest ? LessEqual()(b, a) : LessEqual()(a, b)) ? a : b;
  }
};
using Maximum = Extreme<true>;
using Minimum = Extreme<false>;

// The same, but NaN only if both are.
template <bool kLargest>
struct ExtremeNumber {
  static constexpr bool kFolds = true;
  using QuickFold = ExtremeWithoutNan<kLargest, false>;
  template <class D, class V>
  V operator()(D, V a, V b) const {
    return hn::IfThenElse(hn::IsNaN(a), b, kLargest ? hn::Max(b, a) : hn::Min(b, a));
  }
  template <class T>
  std::complex<T> operator()(std::complex<T> a, std::complex<T> b) const {
    return IsNan()(b) || (kLargest ? LessEqual()(b, a) : LessEqual()(a, b)) ? a : b;
  }
};
using Fmax = ExtremeNumber<true>;
using Fmin = ExtremeNumber<false>;

struct Clip {
  template <class D, class V>
  V operator()(D lanes, V x, V low, V high) const {
    return Minimum()(lanes, Maximum()(lanes, x, low), high);
  }
  template <class T>
  std::complex<T> operator()(std::complex<T> x, std::complex<T> low, std::complex<T> high) const {
    return Minimum()(Maximum()(x, low), high);
  }
};

// Compares an int64 with a uint64, since no dtype holds both, and gives -1, 0 or 1. Both come as their bits.
struct OrderSignedUnsigned {
  std::int8_t operator()(std::uint64_t signedBits, std::uint64_t other) const {
    if (static_cast<std::int64_t>(signedBits) < 0 || signedBits < other) return -1;
    return signedBits > other ? 1 : 0;
  }
};

}  // namespace nd::kernels
