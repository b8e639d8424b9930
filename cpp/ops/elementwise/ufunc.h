// Elementwise functions. Each is a row in one of the tables in ufuncs/, and all are run by `apply`.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string_view>

#include "core/tensor.h"
#include "kernels/elementwise/loops.h"

namespace nd {

// How a function chooses its loop, beyond NumPy's default: the first type that holds all operands.
enum class Promote : std::uint8_t {
  Safe,
  NotBool,   // Bools are refused instead of being treated as int8.
  ToDouble,  // Integers become float64, whatever their width.
  ToSingle,  // Nothing narrower than float32 comes out, as in SciPy.
  Compare,   // Integers that share no dtype are still compared exactly.
  ToBool,    // Operands count by their truth.
};

struct Ufunc;

struct UfuncCall {
  std::span<const Tensor* const> inputs;
  const Tensor* out = nullptr;
  std::optional<DType> dtype = std::nullopt;
  // Only for a call that comes straight from the host, since an op may still need what it passes.
  bool mayOverwriteInputs = false;
};

struct UfuncRules {
  Promote promote = Promote::Safe;
  std::optional<std::int8_t> identity = std::nullopt;  // What reducing nothing gives.
  bool widensSums = false;                             // Reducing small integers gives 64-bit ones.
  bool swapsInputs = false;                            // The loops are those of the mirrored function.
  bool readsNanSign = false;                           // The sign of a NaN can show in a result that is no NaN.
  // Sees each call once its dtype is known, to refuse it or to answer it in a faster way.
  MaybeTensor (*intercept)(const UfuncCall& call, DType dtype) = nullptr;
};

struct Ufunc {
  std::string_view name;
  kernels::Loops loops;
  UfuncRules rules = {};
};

// A loop of a function for datetimes or timedeltas. It works on their int64 counts, once those have the same unit.
// The letters are NumPy's, with two more:
//   M  a datetime, or a string beside one     q  an integer      n  a timedelta, or a whole number of units
//   m  a timedelta                            d  a float         t  M if there is a datetime, and otherwise n
struct TimeLoop {
  std::string_view function;
  std::string_view operands;
  char result;
  kernels::TypedLoop loop;
  bool swapsInputs = false;
};

// The loop chosen for a call.
struct Resolution {
  DType operands;  // What the operands are promoted to.
  DType computed;  // What the loop works in: narrow types are widened.
  DType result;
  const kernels::TypedLoop& loop;
};

// A TypeError if the function has no loop for the operands.
Resolution resolve(const Ufunc& function, const UfuncCall& call);
Tensor apply(const Ufunc& function, const UfuncCall& call);

// Every public elementwise function, table by table.
std::span<const std::span<const Ufunc>> ufuncTables();
// The first row that fits a call is its loop.
std::span<const TimeLoop> timeLoops();
// For an unknown name, the first gives null and the second a ValueError.
const Ufunc* findUfunc(std::string_view name);
const Ufunc& ufuncNamed(std::string_view name);

template <std::size_t kSize>
struct UfuncName {
  constexpr UfuncName(const char (&name)[kSize]) { std::copy_n(name, kSize, text); }
  char text[kSize];
};

template <UfuncName kName>
const Ufunc& ufunc() {
  static const Ufunc& found = ufuncNamed(kName.text);
  return found;
}

// For composing: apply<"add">(a, b).
template <UfuncName kName, std::same_as<Tensor>... Inputs>
Tensor apply(const Inputs&... inputs) {
  const Tensor* const operands[] = {&inputs...};
  return apply(ufunc<kName>(), {operands});
}

// The same, writing to `out`: applyInto<"add">(a, a, b) is a += b.
template <UfuncName kName, std::same_as<Tensor>... Inputs>
Tensor applyInto(const Tensor& out, const Inputs&... inputs) {
  const Tensor* const operands[] = {&inputs...};
  return apply(ufunc<kName>(), {operands, &out});
}

}  // namespace nd
