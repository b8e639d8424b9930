// Turns a functor into inner loops. For each item type, a functor has one of two forms:
//   V operator()(D lanes, V a, ...)   on vectors, giving a vector, or a mask for a bool result
//   R operator()(T a, ...)            on single items, where wasm has no vector instructions for the job
// It may also declare:
//   kWork       its cost relative to an addition, which decides when threads pay
//   kSignless   signed integers give the same bits as unsigned ones, and share their loops
//   kPartwise   the vector form also serves complex numbers, part by part
//   kFolds      it can be reduced in any order
#pragma once

#include <algorithm>
#include <bit>
#include <utility>

#include "core/item.h"
#include "kernels/elementwise/blocks.h"
#include "kernels/elementwise/fold.h"
#include "kernels/elementwise/loops.h"
#include "kernels/simd.h"

namespace nd::kernels {
namespace detail {

template <class T, std::size_t>
using Repeat = T;

template <class F>
constexpr int workOf() {
  if constexpr (requires { F::kWork; }) return F::kWork;
  return 1;
}

// The type that the loop for items of type T is instantiated with.
template <class F, class T>
auto laneOf() {
  if constexpr (std::is_same_v<T, bool>) {
    return std::uint8_t{};
  } else if constexpr (std::is_integral_v<T> && requires { F::kSignless; }) {
    return std::make_unsigned_t<T>{};
  } else if constexpr (kIsComplex<T> && requires { F::kPartwise; }) {
    return typename T::value_type{};
  } else {
    return T{};
  }
}

// All ones or all zeros in each lane, from `kCount` masks of T narrowed into one vector.
template <class T, int kCount, class Next>
HWY_INLINE auto narrowMasks(const Next& next) {
  if constexpr (kCount == 1) {
    return hn::BitCast(Lanes<hwy::MakeSigned<T>>(), hn::VecFromMask(Lanes<T>(), next()));
  } else {
    const auto low = narrowMasks<T, kCount / 2>(next);
    const auto high = narrowMasks<T, kCount / 2>(next);
    const Lanes<hwy::SignedFromSize<sizeof(T) / kCount>> narrow;
    if constexpr (sizeof(hn::TFromV<decltype(low)>) == 8) {
      return hn::ConcatEven(narrow, hn::BitCast(narrow, high), hn::BitCast(narrow, low));
    } else {
      return hn::OrderedDemote2To(narrow, low, high);
    }
  }
}

template <class F, class Sequence>
struct Builder;

template <class F, std::size_t... kInput>
struct Builder<F, std::index_sequence<kInput...>> {
  static constexpr int kInputs = sizeof...(kInput);
  static constexpr int kUnroll = workOf<F>() == 1 ? 4 : 1;

  template <class T>
  static constexpr bool hasVectorForm() {
    if constexpr (std::is_arithmetic_v<T>) return std::is_invocable_v<F, Lanes<T>, Repeat<Vector<T>, kInput>...>;
    return false;
  }

  template <class T>
  static constexpr bool kGivesMask =
      !std::is_same_v<std::invoke_result_t<F, Lanes<T>, Repeat<Vector<T>, kInput>...>, Vector<T>>;

  template <class T>
  HWY_FLATTEN static void blockLoop(char* const* data, const Index* steps, Index blocks) {
    const char* inputs[] = {data[kInput]...};
    const Index step[] = {steps[kInput]...};
    char* output = data[kInputs];
    const auto next = [&] {
      const auto result = F()(Lanes<T>(), loadVector<T>(inputs[kInput])...);
      ((inputs[kInput] += step[kInput]), ...);
      return result;
    };
#pragma clang loop unroll(disable)
    for (; blocks > 0; --blocks) {
      if constexpr (kGivesMask<T>) {
        storeVector(output, hn::Neg(narrowMasks<T, sizeof(T)>(next)));
        output += kVectorBytes;
      } else {
        for (int i = 0; i < kUnroll; ++i, output += kVectorBytes) storeVector(output, next());
      }
    }
  }

  template <class T, std::size_t kItemSize>
  static void vectorLoop(char* const* data, const Index* strides, Index count) {
    constexpr std::size_t kBlockItems = kGivesMask<T> ? kVectorBytes : kUnroll * kVectorBytes / kItemSize;
    runBlocks(blockLoop<T>, {kInputs, kItemSize, kGivesMask<T> ? 1 : kItemSize, std::countr_zero(kBlockItems)}, data,
              strides, count);
  }

  template <class T>
  static void itemLoop(char* const* data, const Index* strides, Index count) {
    const char* inputs[] = {data[kInput]...};
    const Index stride[] = {strides[kInput]...};
    char* output = data[kInputs];
#pragma clang loop unroll(disable) vectorize(disable)
    for (Index i = 0; i < count; ++i) {
      const auto result = F()(loadItem<T>(inputs[kInput] + i * stride[kInput])...);
      storeItem(output + i * sizeof(result), result);
    }
  }

  template <class T>
  static constexpr TypedLoop typedLoop() {
    using Lane = decltype(laneOf<F, T>());
    constexpr bool kFolds = requires { F::kFolds; };
    TypedLoop typed = {.result = kTypeOf<T>, .work = workOf<F>()};
    if constexpr (hasVectorForm<Lane>()) {
      typed.loop = vectorLoop<Lane, sizeof(T)>;
      if constexpr (kGivesMask<Lane>) typed.result = Type::Bool;
      if constexpr (kFolds) typed.fold = foldVectors<F, Lane, sizeof(T)>;
    } else {
      using Result = std::invoke_result_t<F, Repeat<Lane, kInput>...>;
      typed.loop = itemLoop<Lane>;
      typed.work *= 4;
      if constexpr (!std::is_same_v<Result, Lane>) typed.result = kTypeOf<Result>;
      if constexpr (kFolds) typed.fold = foldItems<F, Lane>;
    }
    return typed;
  }
};

template <class F, int kInputs, class... T>
constexpr Loops makeLoops(TypeList<T...> /*types*/) {
  Loops loops = {.inputs = kInputs};
  ((loops.byType[DType(kTypeOf<T>).id()] = Builder<F, std::make_index_sequence<kInputs>>::template typedLoop<T>()),
   ...);
  const std::uint8_t mostWork = std::ranges::max(loops.byType, {}, &TypedLoop::work).work;
  for (TypedLoop& typed : loops.byType) typed.work = typed.loop == nullptr ? mostWork : typed.work;
  return loops;
}

}  // namespace detail

template <class F>
constexpr Loops unary(auto types) {
  return detail::makeLoops<F, 1>(types);
}

template <class F>
constexpr Loops binary(auto types) {
  return detail::makeLoops<F, 2>(types);
}

template <class F>
constexpr Loops ternary(auto types) {
  return detail::makeLoops<F, 3>(types);
}

}  // namespace nd::kernels
