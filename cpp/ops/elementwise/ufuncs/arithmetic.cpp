#include "kernels/elementwise/arithmetic.h"

#include "kernels/elementwise/bitwise.h"
#include "kernels/elementwise/floor_division.h"
#include "kernels/elementwise/hypot.h"
#include "kernels/elementwise/make_loops.h"
#include "kernels/elementwise/with_fallback.h"
#include "kernels/ordering.h"
#include "ops/elementwise/ufuncs/tables.h"

namespace nd {

std::span<const Ufunc> arithmeticUfuncs() {
  using namespace kernels;
  static constexpr Ufunc kTable[] = {
      {"negative", unary<Negative>(kNumbers), {Promote::NotBool}},
      {"positive", unary<Identity>(kNumbers), {Promote::NotBool}},
      {"absolute",
       unary<Absolute>(kSigned + kFloats) | unary<Modulus>(kComplexes) | unary<Identity>(kBools + kUnsigned)},
      {"sign", unary<Sign>(kReals) | unary<OnComplex<complex::sign>>(kComplexes), {Promote::NotBool}},
      {"square", unary<Square>(kNumbers)},
      {"reciprocal", unary<Reciprocal>(kNumbers)},
      {"conj", unary<Conjugate>(kComplexes) | unary<Identity>(kReals)},
      {"add", binary<Add>(kNumbers) | binary<BitwiseOr>(kBools), {.identity = 0, .widensSums = true}},
      {"subtract", binary<Subtract>(kNumbers), {Promote::NotBool}},
      {"multiply", binary<Multiply>(kNumbers) | binary<BitwiseAnd>(kBools), {.identity = 1, .widensSums = true}},
      {"divide", binary<Divide>(kInexact), {Promote::ToDouble}},
      {"floorDivide", binary<FloorDivide>(kReals)},
      {"remainder", binary<Remainder>(kReals)},
      {"maximum", binary<Maximum>(kBools + kNumbers)},
      {"minimum", binary<Minimum>(kBools + kNumbers)},
      {"fmax", binary<Fmax>(kInexact) | binary<Maximum>(kBools + kIntegers)},
      {"fmin", binary<Fmin>(kInexact) | binary<Minimum>(kBools + kIntegers)},
  };
  return kTable;
}

}  // namespace nd
