#include "kernels/elementwise/trigonometric.h"

#include "ops/elementwise/ufuncs/analytic.h"
#include "ops/elementwise/ufuncs/tables.h"

namespace nd {

std::span<const Ufunc> trigonometricUfuncs() {
  using namespace kernels;
  static constexpr Ufunc kTable[] = {
      {"sin", kAnalytic<Sin, complex::sin>},
      {"cos", kAnalytic<Cos, complex::cos>},
      {"tan", kAnalytic<Tan, complex::tan>},
      {"sinh", kAnalytic<Sinh, complex::sinh>},
      {"cosh", kAnalytic<Cosh, complex::cosh>},
      {"tanh", kAnalytic<Tanh, complex::tanh>},
      {"arcsin", kAnalytic<Arcsin, complex::asin>},
      {"arccos", kAnalytic<Arccos, complex::acos>},
      {"arctan", kAnalytic<Arctan, complex::atan>},
      {"arcsinh", kAnalytic<Arcsinh, complex::asinh>},
      {"arccosh", kAnalytic<Arccosh, complex::acosh>},
      {"arctanh", kAnalytic<Arctanh, complex::atanh>},
      {"arctan2", binary<WithFallback<Arctan2>>(kFloats)},
      {"deg2rad", unary<ConvertAngle<true>>(kFloats)},
      {"rad2deg", unary<ConvertAngle<false>>(kFloats)},
  };
  return kTable;
}

}  // namespace nd
