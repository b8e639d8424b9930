#pragma once

#include <array>

#include "iter/loop.h"

namespace nd::kernels {

struct TypedLoop {
  Loop loop = nullptr;
  Fold fold = nullptr;  // Only for operations that can be reduced in any order.
  Type result = Type::Bool;
  std::uint8_t work = 1;  // In additions. A type without a loop has that of a type with one, as an estimate.
};

// The inner loops of one elementwise function, by the type of its inputs.
struct Loops {
  int inputs = 0;
  std::array<TypedLoop, kNumericTypes> byType{};

  constexpr const TypedLoop& operator[](DType dtype) const { return byType[dtype.id()]; }

  // These loops, and another functor's for the types that they lack.
  constexpr Loops operator|(const Loops& others) const {
    Loops merged = *this;
    for (int id = 0; id < kNumericTypes; ++id) {
      if (merged.byType[id].loop == nullptr && others.byType[id].loop != nullptr) merged.byType[id] = others.byType[id];
    }
    return merged;
  }
};

}  // namespace nd::kernels
