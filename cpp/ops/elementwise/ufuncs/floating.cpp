#include "kernels/elementwise/floating.h"

#include "kernels/elementwise/arithmetic.h"
#include "kernels/elementwise/make_loops.h"
#include "ops/elementwise/ufuncs/tables.h"

namespace nd {

std::span<const Ufunc> floatingUfuncs() {
  using namespace kernels;
  constexpr Loops kAlreadyWhole = unary<Identity>(kBools + kIntegers);
  static constexpr Ufunc kTable[] = {
      {"fabs", unary<Absolute>(kFloats)},
      {"floor", unary<Floor>(kFloats) | kAlreadyWhole},
      {"ceil", unary<Ceil>(kFloats) | kAlreadyWhole},
      {"trunc", unary<Trunc>(kFloats) | kAlreadyWhole},
      {"rint", unary<Rint>(kInexact)},
      {"isnan", unary<IsNan>(kInexact)},
      {"isinf", unary<IsInf>(kInexact)},
      {"isfinite", unary<IsFinite>(kInexact)},
      {"signbit", unary<SignBit>(kFloats), {.readsNanSign = true}},
      {"copysign", binary<CopySign>(kFloats), {.readsNanSign = true}},
      {"nextafter", binary<NextAfter>(kNarrowFloats + kFloats)},
  };
  return kTable;
}

}  // namespace nd
