// Turns a functor into inner loops. For each item type, a functor has one of three forms:
//   V operator()(D lanes, V a, ...)        on vectors, giving a vector with as many lanes, or a mask for a bool result
//   Batch<T> operator()(Batch<T> a, ...)   on batches, for long formulas; complex items come as a ComplexBatch
//   R operator()(T a, ...)                 on single items, where wasm has no vector instructions for the job
// It may also declare:
//   kWork       its cost relative to an addition, which decides when threads pay
//   kSignless   signed integers give the same bits as unsigned ones, and share their loops
//   kPartwise   the vector form also serves complex numbers, part by part
//   OnComplexLanes  a functor with the same results for complex numbers, on vectors in which their parts alternate
//   kFolds      it can be reduced in any order
//   QuickFold   a quicker functor for reducing floats; see fold.h
//   ByScalar<T> a quicker functor with the same results, for a second input that is one repeated item. It is
//               constructed from that item, if its `accepts(item)` is true.
#pragma once

#include <algorithm>
#include <bit>
#include <utility>

#include "core/item.h"
#include "kernels/elementwise/batch.h"
#include "kernels/elementwise/blocks.h"
#include "kernels/elementwise/fold.h"
#include "kernels/elementwise/loops.h"
#include "kernels/elementwise/narrowing.h"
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

template <class T>
struct BatchOf {
  using Type = Batch<T>;
  HWY_INLINE static Type read(const auto& nextAddress) {
    return Type::from([&](int) { return loadVector<T>(nextAddress()); });
  }
};

template <class T>
struct BatchOf<std::complex<T>> {
  using Type = ComplexBatch<T>;
  HWY_INLINE static Type read(const auto& nextAddress) {
    Type z;
#pragma clang loop unroll(full)
    for (int i = 0; i < kBatchVectors; ++i) {
      const Vector<T> first = loadVector<T>(nextAddress());
      const Vector<T> second = loadVector<T>(nextAddress());
      z.real.vectors[i] = hn::ConcatEven(Lanes<T>(), second, first);
      z.imag.vectors[i] = hn::ConcatOdd(Lanes<T>(), second, first);
    }
    return z;
  }
};

template <class F, class Sequence>
struct Builder;

template <class F, std::size_t... kInput>
struct Builder<F, std::index_sequence<kInput...>> {
  template <class Other>
  using BuilderOf = Builder<Other, std::index_sequence<kInput...>>;

  static constexpr int kInputs = sizeof...(kInput);
  static constexpr int kUnroll = workOf<F>() == 1 ? 4 : 1;

  template <class T>
  static constexpr bool hasVectorForm() {
    if constexpr (std::is_arithmetic_v<T>) return std::is_invocable_v<F, Lanes<T>, Repeat<Vector<T>, kInput>...>;
    return false;
  }

  template <class T>
  static constexpr bool hasBatchForm() {
    if constexpr (std::is_floating_point_v<T> || kIsComplex<T>) {
      return std::is_invocable_v<F, Repeat<typename BatchOf<T>::Type, kInput>...>;
    }
    return false;
  }

  template <class T>
  using VectorResult = std::invoke_result_t<F, Lanes<T>, Repeat<Vector<T>, kInput>...>;
  template <class T>
  using BatchResult = std::invoke_result_t<F, Repeat<typename BatchOf<T>::Type, kInput>...>;
  template <class T>
  static constexpr bool kGivesMask = std::is_same_v<VectorResult<T>, hn::Mask<Lanes<T>>>;

  template <class T>
  static F functorFor(char* const* data) {
    if constexpr (std::is_default_constructible_v<F>) {
      return F();
    } else {
      return F(loadItem<T>(data[1]));
    }
  }

  template <class T>
  HWY_FLATTEN static void blockLoop(char* const* data, const Index* steps, Index blocks) {
    const F functor = functorFor<T>(data);
    const char* inputs[] = {data[kInput]...};
    const Index step[] = {steps[kInput]...};
    char* output = data[kInputs];
    const auto next = [&] {
      const auto result = functor(Lanes<T>(), loadVector<T>(inputs[kInput])...);
      ((inputs[kInput] += step[kInput]), ...);
      return result;
    };
#pragma clang loop unroll(disable)
    for (; blocks > 0; --blocks) {
      if constexpr (kGivesMask<T>) {
        storeVector(output, hn::Neg(narrowMasks<T, sizeof(T)>(next)));
        output += kVectorBytes;
      } else {
        constexpr std::size_t kResultBytes = hn::DFromV<VectorResult<T>>().MaxBytes();
        for (int i = 0; i < kUnroll; ++i, output += kResultBytes) storeVector(output, next());
      }
    }
  }

  template <class T, std::size_t kItemSize, std::size_t kResultSize>
  static void vectorLoop(char* const* data, const Index* strides, Index count) {
    constexpr std::size_t kBlockItems = kGivesMask<T> ? kVectorBytes : kUnroll * kVectorBytes / kItemSize;
    runBlocks(blockLoop<T>, {kInputs, kItemSize, kResultSize, std::countr_zero(kBlockItems)}, data, strides, count);
  }

  template <class T>
  HWY_FLATTEN static void batchBlockLoop(char* const* data, const Index* steps, Index blocks) {
    const char* inputs[] = {data[kInput]...};
    const Index step[] = {steps[kInput]...};
    auto* output = reinterpret_cast<BatchResult<T>::Item*>(data[kInputs]);
#pragma clang loop unroll(disable)
    for (; blocks > 0; --blocks, output += BatchResult<T>::kItems) {
      F()(BatchOf<T>::read([&] { return std::exchange(inputs[kInput], inputs[kInput] + step[kInput]); })...)
          .store(output);
    }
  }

  template <class T>
  static void batchLoop(char* const* data, const Index* strides, Index count) {
    constexpr std::size_t kBlockItems = BatchResult<T>::kItems;
    constexpr std::size_t kResultSize = sizeof(typename BatchResult<T>::Item);
    runBlocks(batchBlockLoop<T>, {kInputs, sizeof(T), kResultSize, std::countr_zero(kBlockItems)}, data, strides,
              count);
  }

  template <class T>
  static void itemLoop(char* const* data, const Index* strides, Index count) {
    const F functor = functorFor<T>(data);
    const char* inputs[] = {data[kInput]...};
    const Index stride[] = {strides[kInput]...};
    char* output = data[kInputs];
#pragma clang loop unroll(disable) vectorize(disable)
    for (Index i = 0; i < count; ++i) {
      const auto result = functor(loadItem<T>(inputs[kInput] + i * stride[kInput])...);
      storeItem(output + i * sizeof(result), result);
    }
  }

  template <class T>
  static constexpr TypedLoop generalLoop() {
    using Lane = decltype(laneOf<F, T>());
    constexpr bool kFolds = requires { F::kFolds; };
    TypedLoop typed = {.result = kTypeOf<T>, .work = workOf<F>()};
    if constexpr (hasVectorForm<Lane>()) {
      if constexpr (std::is_same_v<VectorResult<Lane>, Vector<Lane>>) {
        typed.loop = vectorLoop<Lane, sizeof(T), sizeof(T)>;
      } else if constexpr (kGivesMask<Lane>) {
        typed.loop = vectorLoop<Lane, sizeof(T), 1>;
        typed.result = Type::Bool;
      } else {
        using Result = hn::TFromV<VectorResult<Lane>>;
        typed.loop = vectorLoop<Lane, sizeof(T), sizeof(Result)>;
        typed.result = kTypeOf<Result>;
      }
      if constexpr (kFolds) typed.fold = foldVectors<F, Lane, sizeof(T)>;
      if constexpr (std::is_floating_point_v<T> && requires { typename F::QuickFold; })
        typed.fold = foldFloatsQuickly<F, T>;
    } else if constexpr (hasBatchForm<T>()) {
      typed.loop = batchLoop<T>;
      typed.result = kTypeOf<typename BatchResult<T>::Item>;
    } else {
      using Result = std::invoke_result_t<F, Repeat<Lane, kInput>...>;
      typed.loop = itemLoop<Lane>;
      typed.work *= 4;
      if constexpr (!std::is_same_v<Result, Lane>) typed.result = kTypeOf<Result>;
      if constexpr (kFolds) typed.fold = foldItems<F, Lane>;
      if constexpr (kIsComplex<T> && requires { typename F::OnComplexLanes; }) {
        using Lanewise = BuilderOf<typename F::OnComplexLanes>;
        typed.loop = Lanewise::template vectorLoop<typename T::value_type, sizeof(T), sizeof(T)>;
        typed.work = workOf<typename F::OnComplexLanes>();
      }
    }
    return typed;
  }

  template <class T>
  static void loopWithScalarForm(char* const* data, const Index* strides, Index count) {
    using ByScalar = F::template ByScalar<T>;
    constexpr Loop kByScalar = BuilderOf<ByScalar>::template generalLoop<T>().loop;
    constexpr Loop kGeneral = generalLoop<T>().loop;
    const bool isScalar = strides[1] == 0 && ByScalar::accepts(loadItem<T>(data[1]));
    (isScalar ? kByScalar : kGeneral)(data, strides, count);
  }

  template <class T>
  static constexpr TypedLoop typedLoop() {
    using Lane = decltype(laneOf<F, T>());
    TypedLoop typed = generalLoop<T>();
    if constexpr (requires { typename F::template ByScalar<Lane>; }) typed.loop = loopWithScalarForm<Lane>;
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
