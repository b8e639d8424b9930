#include "kernels/elementwise/exponential.h"

#include "kernels/bessel.h"
#include "kernels/elementwise/complex_power.h"
#include "kernels/elementwise/hypot.h"
#include "kernels/elementwise/power.h"
#include "ops/common/literals.h"
#include "ops/creation/copy.h"
#include "ops/elementwise/ufuncs/analytic.h"
#include "ops/elementwise/ufuncs/tables.h"
#include "ops/reduction/reductions.h"
#include "runtime/error.h"

namespace nd {
namespace {

MaybeTensor interceptPower(const UfuncCall& call, DType dtype) {
  const Tensor& base = *call.inputs[0];
  const Tensor& exponent = *call.inputs[1];
  if (dtype.kind() == Kind::Signed && base.size() > 0 && anyTrue(apply<"less">(exponent, weakInteger(0)))) {
    fail(ErrorKind::Value, "integers to negative integer powers are not allowed");
  }
  if (exponent.ndim() > 0 || dtype.isComplex()) return std::nullopt;
  // The usual exponents have vector instructions, and NumPy uses them too.
  const auto value = valueOf<double>(converted(exponent, dtype));
  const UfuncCall onBase = {call.inputs.first(1), call.out, dtype, call.mayOverwriteInputs};
  if (value == 2) return apply(ufunc<"square">(), onBase);
  if (!dtype.isFloat()) return std::nullopt;
  if (value == 0.5) return apply(ufunc<"sqrt">(), onBase);
  if (value == -1) return apply(ufunc<"reciprocal">(), onBase);
  return std::nullopt;
}

}  // namespace

std::span<const Ufunc> exponentialUfuncs() {
  using namespace kernels;
  static constexpr Ufunc kTable[] = {
      {"sqrt", unary<Sqrt>(kFloats) | unary<OnComplex<complex::sqrt>>(kComplexes)},
      {"cbrt", unary<WithFallback<Cbrt>>(kFloats)},
      {"exp", kAnalytic<Exp, complex::exp>},
      {"exp2", kAnalytic<Exp2, complexExp2>},
      {"expm1", kAnalytic<Expm1, complex::expm1>},
      {"log", kAnalytic<Log, complex::log>},
      {"log1p", kAnalytic<Log1p, complex::log1p>},
      {"log2", kAnalytic<Log2, complex::log2>},
      {"log10", kAnalytic<Log10, complex::log10>},
      {"logaddexp", binary<WithFallback<LogAddExp>>(kFloats)},
      {"logaddexp2", binary<LogAddExp2>(kFloats)},
      {"i0", unary<BesselI0>(kFloats), {Promote::ToDouble}},
      {"floatPower",
       binary<WithFallback<RealPower>>(TypeList<double>()) | binary<ComplexPower>(TypeList<complex::Number>())},
      {"hypot", binary<WithFallback<Hypot>>(kFloats)},
      {"power",
       binary<IntegerPower>(kIntegers) | binary<WithFallback<RealPower>>(kFloats) | binary<ComplexPower>(kComplexes),
       {.intercept = interceptPower}},
  };
  return kTable;
}

}  // namespace nd
