// Several vectors that go through a formula together. In a long formula each step waits for the one before it, so a
// single vector leaves most of the processor idle. Four independent ones keep more of it busy.
#pragma once

#include <array>
#include <limits>
#include <utility>

#include "kernels/simd.h"

namespace nd::kernels {

inline constexpr int kBatchVectors = 4;

// A number converts to a batch that has it in every lane. A comparison gives Bits that are all ones where it is true.
template <class T>
struct Batch {
  using Item = T;
  using V = Vector<T>;
  using Bits = Batch<hwy::MakeUnsigned<T>>;
  static constexpr int kVectorItems = kVectorBytes / sizeof(T);
  static constexpr int kItems = kBatchVectors * kVectorItems;

  std::array<V, kBatchVectors> vectors;

  Batch() = default;
  template <class Number>
    requires std::is_arithmetic_v<Number>
  Batch(Number number) {
    const V vector = hoisted(hn::Set(Lanes<T>(), static_cast<T>(number)));
    *this = from([&](int) { return vector; });
  }

  // The batch of vectorAt(0), vectorAt(1) and so on, which are called in that order.
  HWY_INLINE static Batch from(const auto& vectorAt) {
    Batch batch;
#pragma clang loop unroll(full)
    for (int i = 0; i < kBatchVectors; ++i) batch.vectors[i] = vectorAt(i);
    return batch;
  }

  static Batch load(const T* items) {
    return from([&](int i) { return hn::LoadU(Lanes<T>(), items + i * kVectorItems); });
  }

  void store(T* items) const {
#pragma clang loop unroll(full)
    for (int i = 0; i < kBatchVectors; ++i) hn::StoreU(vectors[i], Lanes<T>(), items + i * kVectorItems);
  }

  V operator[](int i) const { return vectors[i]; }

  // The same bits, read as another type.
  template <class U>
  Batch<U> as() const {
    return Batch<U>::from([&](int i) { return hn::BitCast(Lanes<U>(), vectors[i]); });
  }
  Bits bits() const { return as<hwy::MakeUnsigned<T>>(); }

  friend Batch operator+(Batch a, Batch b) {
    return from([&](int i) { return hn::Add(a[i], b[i]); });
  }
  friend Batch operator-(Batch a, Batch b) {
    return from([&](int i) { return hn::Sub(a[i], b[i]); });
  }
  friend Batch operator*(Batch a, Batch b) {
    return from([&](int i) { return hn::Mul(a[i], b[i]); });
  }
  friend Batch operator/(Batch a, Batch b) {
    return from([&](int i) { return hn::Div(a[i], b[i]); });
  }
  friend Batch operator&(Batch a, Batch b) {
    return from([&](int i) { return hn::And(a[i], b[i]); });
  }
  friend Batch operator|(Batch a, Batch b) {
    return from([&](int i) { return hn::Or(a[i], b[i]); });
  }
  friend Batch operator^(Batch a, Batch b) {
    return from([&](int i) { return hn::Xor(a[i], b[i]); });
  }
  friend Batch operator-(Batch a) {
    return from([&](int i) { return hn::Neg(a[i]); });
  }
  friend Batch operator<<(Batch a, int count) {
    return from([&](int i) { return hn::ShiftLeftSame(a[i], count); });
  }
  friend Batch operator>>(Batch a, int count) {
    return from([&](int i) { return hn::ShiftRightSame(a[i], count); });
  }

  friend Bits operator==(Batch a, Batch b) {
    return fromMasks([&](int i) { return hn::Eq(a[i], b[i]); });
  }
  friend Bits operator<(Batch a, Batch b) {
    return fromMasks([&](int i) { return hn::Lt(a[i], b[i]); });
  }
  friend Bits operator<=(Batch a, Batch b) {
    return fromMasks([&](int i) { return hn::Le(a[i], b[i]); });
  }
  friend Bits operator>(Batch a, Batch b) { return b < a; }
  friend Bits operator>=(Batch a, Batch b) { return b <= a; }

  friend Batch abs(Batch x) {
    return from([&](int i) { return hn::Abs(x[i]); });
  }
  friend Batch sqrt(Batch x) {
    return from([&](int i) { return hn::Sqrt(x[i]); });
  }
  friend Batch round(Batch x) {
    return from([&](int i) { return hn::Round(x[i]); });
  }
  friend Batch trunc(Batch x) {
    return from([&](int i) { return hn::Trunc(x[i]); });
  }
  // Which operand these give for a NaN differs between processors.
  friend Batch min(Batch a, Batch b) {
    return from([&](int i) { return hn::Min(a[i], b[i]); });
  }
  friend Batch max(Batch a, Batch b) {
    return from([&](int i) { return hn::Max(a[i], b[i]); });
  }

  // The sign bit alone, which `|` and `^` pass on to another number.
  friend Batch signOf(Batch x) { return x & -0.0; }
  friend Batch onlyWhere(Bits condition, Batch x) { return condition.template as<T>() & x; }
  friend Batch choose(Bits condition, Batch yes, Batch no) {
    return from([&](int i) { return hn::IfVecThenElse(hn::BitCast(Lanes<T>(), condition[i]), yes[i], no[i]); });
  }

 private:
  // Hidden from the compiler, which would otherwise shift combined masks back and forth to widen them again.
  HWY_INLINE static Bits fromMasks(const auto& maskAt) {
    return from([&](int i) { return hoisted(hn::VecFromMask(Lanes<T>(), maskAt(i))); }).bits();
  }
};

template <class Word>
bool allTrue(Batch<Word> condition) {
  static_assert(kBatchVectors == 4);
  const Lanes<std::uint8_t> bytes;
  const auto all = hn::And(hn::And(condition[0], condition[1]), hn::And(condition[2], condition[3]));
  return hn::AllTrue(bytes, hn::MaskFromVec(hn::BitCast(bytes, all)));
}

template <class T>
struct ComplexBatch {
  Batch<T> real;
  Batch<T> imag;
};

// The layout of a float, for formulas that work on its bits.
template <class T>
struct FloatFormat {
  using Word = hwy::MakeUnsigned<T>;
  static constexpr int kFractionBits = std::numeric_limits<T>::digits - 1;
  static constexpr int kBias = std::numeric_limits<T>::max_exponent - 1;
  static constexpr int kSignBit = 8 * sizeof(T) - 1;
  static constexpr Word kFractionMask = (Word{1} << kFractionBits) - 1;
  // Adding this rounds to a whole number and leaves that number in the lowest bits. It is quicker than a conversion.
  static constexpr double kRounder = 1.5 * static_cast<double>(Word{1} << kFractionBits);
};

// The first value for float32, and the second for float64.
template <class T>
constexpr double byPrecision(double forSingle, double forDouble) {
  return sizeof(T) == 4 ? forSingle : forDouble;
}

// Cuts x to `count` significant bits, so that its products with other short numbers are exact.
template <class T>
Batch<T> leadingBits(Batch<T> x, int count) {
  return (x.bits() & (~hwy::MakeUnsigned<T>{0} << (std::numeric_limits<T>::digits - count))).template as<T>();
}

// Horner's rule, with the constant term first in `series`. It stays a loop because the compiler and the engine would
// reorder unrolled steps, to finish one vector before they start the next.
template <class T, std::size_t kCount>
HWY_INLINE Batch<T> polynomial(const T (&series)[kCount], Batch<T> x) {
  Batch<T> sum = x * series[kCount - 1] + series[kCount - 2];
#pragma clang loop unroll(disable)
  for (std::size_t i = kCount - 2; i > 0; --i) sum = sum * x + series[i - 1];
  return sum;
}

}  // namespace nd::kernels
