#include "kernels/elementwise/bitwise.h"
#include "kernels/elementwise/make_loops.h"
#include "kernels/ordering.h"
#include "ops/elementwise/ufuncs/tables.h"

namespace nd {

std::span<const Ufunc> logicUfuncs() {
  using namespace kernels;
  static constexpr Ufunc kTable[] = {
      {"equal", binary<Equal>(kBools + kNumbers), {Promote::Compare}},
      {"notEqual", binary<NotEqual>(kBools + kNumbers), {Promote::Compare}},
      {"less", binary<Less>(kBools + kNumbers), {Promote::Compare}},
      {"lessEqual", binary<LessEqual>(kBools + kNumbers), {Promote::Compare}},
      {"greater", binary<Less>(kBools + kNumbers), {.promote = Promote::Compare, .swapsInputs = true}},
      {"greaterEqual", binary<LessEqual>(kBools + kNumbers), {.promote = Promote::Compare, .swapsInputs = true}},
      {"logicalNot", unary<LogicalNot>(kBools), {Promote::ToBool}},
      {"logicalAnd", binary<BitwiseAnd>(kBools), {Promote::ToBool, 1}},
      {"logicalOr", binary<BitwiseOr>(kBools), {Promote::ToBool, 0}},
      {"logicalXor", binary<BitwiseXor>(kBools), {Promote::ToBool, 0}},
      {"invert", unary<Invert>(kIntegers) | unary<LogicalNot>(kBools)},
      {"bitwiseAnd", binary<BitwiseAnd>(kBools + kIntegers), {.identity = -1}},
      {"bitwiseOr", binary<BitwiseOr>(kBools + kIntegers), {.identity = 0}},
      {"bitwiseXor", binary<BitwiseXor>(kBools + kIntegers), {.identity = 0}},
      {"leftShift", binary<LeftShift>(kIntegers)},
      {"rightShift", binary<RightShift>(kIntegers)},
  };
  return kTable;
}

}  // namespace nd
