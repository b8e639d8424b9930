#include "kernels/sequential.h"

#include <numeric>

#include "kernels/elementwise/arithmetic.h"
#include "kernels/elementwise/bitwise.h"
#include "kernels/elementwise/make_loops.h"
#include "kernels/elementwise/times.h"
#include "kernels/ordering.h"

namespace nd::kernels {
namespace {

// Holds one item in the form that the functor takes: alone, or at the start of a vector.
template <class F, class Lane, std::size_t kItemSize>
struct Step {
  static auto load(const char* address) {
    if constexpr (kIsComplex<Lane>) {
      return loadItem<Lane>(address);
    } else {
      using Item = hn::CappedTag<Lane, kItemSize / sizeof(Lane)>;
      return hn::ResizeBitCast(Lanes<Lane>(), hn::LoadU(Item(), reinterpret_cast<const Lane*>(address)));
    }
  }

  static void store(char* address, auto held) { std::memcpy(address, &held, kItemSize); }

  static auto combine(auto a, auto b) {
    if constexpr (kIsComplex<Lane>) {
      return F()(a, b);
    } else {
      return F()(Lanes<Lane>(), a, b);
    }
  }

  HWY_FLATTEN static void scan(const char* source, char* target, Index stride, Index count) {
    auto total = load(source);
    store(target, total);
#pragma clang loop unroll(disable)
    for (Index i = 1; i < count; ++i) {
      total = combine(total, load(source + i * stride));
      store(target + i * stride, total);
    }
  }

  HWY_FLATTEN static void update(char* items, std::span<const std::int32_t> offsets, const char* values,
                                 Index valueStride) {
#pragma clang loop unroll(disable)
    for (const std::int32_t offset : offsets) {
      store(items + offset, combine(load(items + offset), load(values)));
      values += valueStride;
    }
  }
};

template <class F>
SequentialLoops loopsOf(auto types, DType dtype) {
  SequentialLoops loops;
  visitType(types, dtype, [&]<class T>() {
    using Typed = Step<F, decltype(detail::laneOf<F, T>()), sizeof(T)>;
    loops = {Typed::scan, Typed::update};
  });
  return loops;
}

void scanDurations(const char* source, char* target, Index stride, Index count) {
  std::int64_t total = 0;
  for (Index i = 0; i < count; ++i) {
    total = times::Add()(total, loadItem<std::int64_t>(source + i * stride));
    storeItem(target + i * stride, total);
  }
}

}  // namespace

SequentialLoops sequentialLoops(std::string_view function, DType dtype) {
  if (function == "add" && dtype.isTime()) return {scanDurations};
  if (function == "add") return loopsOf<Add>(kNumbers, dtype);
  if (function == "subtract") return loopsOf<Subtract>(kReals, dtype);
  if (function == "multiply") return loopsOf<Multiply>(kNumbers, dtype);
  if (function == "maximum") return loopsOf<Maximum>(kBools + kReals, dtype);
  if (function == "minimum") return loopsOf<Minimum>(kBools + kReals, dtype);
  if (function == "fmax") return loopsOf<Fmax>(kFloats, dtype);
  if (function == "fmin") return loopsOf<Fmin>(kFloats, dtype);
  if (function == "logicalAnd") return loopsOf<BitwiseAnd>(kBools, dtype);
  if (function == "logicalOr") return loopsOf<BitwiseOr>(kBools, dtype);
  if (function == "logicalXor") return loopsOf<BitwiseXor>(kBools, dtype);
  return {};
}

void countUpFrom(std::int32_t first, std::span<std::int32_t> items) { std::iota(items.begin(), items.end(), first); }

}  // namespace nd::kernels
