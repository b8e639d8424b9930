#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "core/dtype.h"

namespace nd {

// What a JavaScript scalar counts as. Like Python's scalars under NEP 50, it takes the dtype of the tensor beside it.
enum class Weak : std::uint8_t { No, Integer, Float, Complex };

enum class Casting : std::uint8_t { No, Safe, SameKind, Unsafe };

// "no", "equiv", "safe", "same_kind" or "unsafe"; anything else is a ValueError.
Casting castingNamed(std::string_view name);
bool canCast(DType from, DType to, Casting casting = Casting::Safe);
// A TypeError where canCast is false.
void requireCast(DType from, DType to, Casting casting);

// Gathers operands and finds their common dtype, whatever their order.
class Promotion {
 public:
  // A weak operand's dtype is the one that it has when no tensor decides.
  void add(DType dtype, Weak weak = Weak::No);
  // A TypeError if there is none.
  DType result() const;

 private:
  std::optional<DType> numericResult() const;

  std::uint32_t strongTypes_ = 0;  // One bit for each numeric Type.
  std::optional<DType> nonnumeric_;
  std::optional<DType> weakDefault_;
  Weak weak_ = Weak::No;
};

DType promoteTypes(DType a, DType b);

// The dtype in which NumPy averages or divides values of this one: integers become float64.
inline DType inexactOf(DType dtype) { return dtype.isBoolOrInteger() ? Type::Float64 : dtype; }

}  // namespace nd
