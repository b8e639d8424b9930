#pragma once

#include <concepts>

#include "kernels/simd.h"

namespace nd::kernels {

struct BitwiseAnd {
  static constexpr bool kSignless = true, kFolds = true;
  template <class D, class V>
  V operator()(D, V a, V b) const {
    return hn::And(a, b);
  }
};

struct BitwiseOr {
  static constexpr bool kSignless = true, kFolds = true;
  template <class D, class V>
  V operator()(D, V a, V b) const {
    return hn::Or(a, b);
  }
};

struct BitwiseXor {
  static constexpr bool kSignless = true, kFolds = true;
  template <class D, class V>
  V operator()(D, V a, V b) const {
    return hn::Xor(a, b);
  }
};

struct Invert {
  static constexpr bool kSignless = true;
  template <class D, class V>
  V operator()(D, V x) const {
    return hn::Not(x);
  }
};

struct LogicalNot {
  template <class D, class V>
  V operator()(D lanes, V x) const {
    return hn::Xor(x, splat(lanes, 1));
  }
};

// A negative count is as large as any, so it too shifts everything out.
template <std::integral T>
bool shiftsAllOut(T count) {
  return static_cast<std::make_unsigned_t<T>>(count) >= sizeof(T) * 8;
}

struct LeftShift {
  static constexpr bool kSignless = true;
  template <std::integral T>
  T operator()(T x, T count) const {
    return shiftsAllOut(count) ? 0 : x << count;
  }
};

struct RightShift {
  template <std::integral T>
  T operator()(T x, T count) const {
    if (shiftsAllOut(count)) return x < 0 ? -1 : 0;
    return x >> count;
  }
};

// The condition has been cast to the width of the items, and is 0 or 1.
struct Select {
  template <class D, class V>
  V operator()(D lanes, V condition, V yes, V no) const {
    return hn::BitwiseIfThenElse(hn::Sub(hn::Zero(lanes), condition), yes, no);
  }
};

}  // namespace nd::kernels
