#include "kernels/elementwise/integer.h"

#include "kernels/elementwise/make_loops.h"
#include "ops/elementwise/ufuncs/tables.h"

namespace nd {

std::span<const Ufunc> integerUfuncs() {
  using namespace kernels;
  static constexpr Ufunc kTable[] = {
      {"fmod", binary<Fmod>(kReals)},
      {"gcd", binary<Gcd>(kIntegers), {Promote::NotBool}},
      {"lcm", binary<Lcm>(kIntegers), {Promote::NotBool}},
      {"bitwiseCount", unary<BitwiseCount>(kIntegers)},
  };
  return kTable;
}

}  // namespace nd
