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

// A negative count is read as a huge unsigned one, so it too shifts everything out.
template <std::integral T>
bool shiftsAllOut(T count) {
  return static_cast<std::make_unsigned_t<T>>(count) >= sizeof(T) * 8;
}

// 2 to the power of each lane, or 0 if that does not fit. Wasm cannot shift each lane by its own count, so shifts
// multiply by this. Each byte of it is looked up by the count, less the number of bits below that byte.
template <std::unsigned_integral U>
Vector<U> powersOfTwo(Vector<U> counts) {
  const Lanes<U> lanes;
  const Lanes<std::uint8_t> bytes;
  const auto constant = [&](std::uint32_t value) { return hoisted(hn::Set(lanes, static_cast<U>(value))); };
  const auto table = hoisted(hn::Dup128VecFromValues(bytes, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0));
  const Vector<U> inEveryByte = hn::Min(counts, constant(8 * sizeof(U))) * constant(0x01010101);
  const auto places = hn::BitCast(bytes, inEveryByte) - hn::BitCast(bytes, constant(0x18100800));
  return hn::BitCast(lanes, hn::TableLookupBytes(table, hn::Min(places, splat(bytes, 8))));
}

template <std::integral T, bool kLeft>
class ShiftByScalar {
 public:
  static bool accepts(T count) { return !shiftsAllOut(count); }
  explicit ShiftByScalar(T count) : count_(static_cast<std::uint8_t>(count)) {}

  Vector<T> operator()(Lanes<T> /*lanes*/, Vector<T> x, Vector<T> /*count*/) const {
    return kLeft ? hn::ShiftLeftSame(x, count_) : hn::ShiftRightSame(x, count_);
  }

 private:
  int count_;
};

struct LeftShift {
  static constexpr bool kSignless = true;
  template <std::integral T>
  using ByScalar = ShiftByScalar<T, true>;

  template <class D, class V>
    requires(sizeof(hn::TFromD<D>) < 8)
  V operator()(D, V x, V count) const {
    return x * powersOfTwo<hn::TFromD<D>>(count);
  }
  template <std::integral T>
  T operator()(T x, T count) const {
    return shiftsAllOut(count) ? 0 : x << count;
  }
};

struct RightShift {
  static constexpr int kWork = 2;
  template <std::integral T>
  using ByScalar = ShiftByScalar<T, false>;

  // The upper half of x 2^(width - count). A negative x is shifted as ~x, which fills it with ones.
  template <class D, class V>
    requires(sizeof(hn::TFromD<D>) < 8)
  V operator()(D lanes, V x, V count) const {
    using U = std::make_unsigned_t<hn::TFromD<D>>;
    const Lanes<U> words;
    V sign = hn::Zero(lanes);
    if constexpr (std::is_signed_v<hn::TFromD<D>>) sign = hn::BroadcastSignBit(x);
    const Vector<U> width = splat(words, 8 * sizeof(U));
    const Vector<U> factor = powersOfTwo<U>(width - hn::Min(hn::BitCast(words, count), width));
    const V shifted = sign ^ hn::BitCast(lanes, hn::MulHigh(hn::BitCast(words, x ^ sign), factor));
    return hn::IfThenElse(hn::Eq(count, hn::Zero(lanes)), x, shifted);
  }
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
