#include "kernels/integer_sum.h"

#include "core/item.h"
#include "kernels/simd.h"

namespace nd::kernels {
namespace {

template <class V>
std::int64_t totalOf(V lanes) {
  std::int64_t total = 0;
  for (std::size_t lane = 0; lane < 4; ++lane) total += hn::ExtractLane(lanes, lane);
  return total;
}

template <class T>
std::int64_t sumOf(const char* items, Index count) {
  using Word = std::conditional_t<std::is_signed_v<T>, std::int32_t, std::uint32_t>;
  constexpr Index kStep = 2 * kVectorBytes / sizeof(T);
  Vector<Word> sums = hn::Zero(Lanes<Word>());
  Vector<Word> highSums = sums;
  for (; count >= kStep; count -= kStep, items += 2 * kVectorBytes) {
    const Vector<T> first = loadVector<T>(items);
    const Vector<T> second = loadVector<T>(items + kVectorBytes);
    if constexpr (sizeof(T) == 1) {
      sums += hn::SumsOf2(hn::SumsOf2(first) + hn::SumsOf2(second));
    } else if constexpr (sizeof(T) == 2) {
      sums += hn::SumsOf2(first) + hn::SumsOf2(second);
    } else {
      sums += first + second;
      highSums += hn::ShiftRight<16>(first) + hn::ShiftRight<16>(second);
    }
  }
  // For 32-bit items `sums` wraps, but the sums of their high and low 16 bits do not. The low sums are recovered by
  // subtracting the high ones.
  std::int64_t total = totalOf(highSums) * 65536 + totalOf(sums - hn::ShiftLeft<16>(highSums));
#pragma clang loop unroll(disable) vectorize(disable)
  for (Index i = 0; i < count; ++i) total += loadItem<T>(items + i * sizeof(T));
  return total;
}

template <class T, class Total>
void foldInto(const char* items, Index count, char* result) {
  storeItem(result, static_cast<Total>(sumOf<T>(items, count)));
}

}  // namespace

Fold wideningSum(DType from, DType to) {
  const TypeList<std::int8_t, std::uint8_t, std::int16_t, std::uint16_t, std::int32_t, std::uint32_t> narrow;
  Fold fold = nullptr;
  visitType(narrow, from == Type::Bool ? Type::UInt8 : from, [&]<class T>() {
    if (to == Type::Float64) fold = foldInto<T, double>;
    if (to == Type::Int32) fold = foldInto<T, std::int32_t>;
    if (to == Type::Int64 || to == Type::UInt64) fold = foldInto<T, std::int64_t>;
  });
  return fold;
}

}  // namespace nd::kernels
