// The functions of ndwasm/special.
#include "kernels/elementwise/make_loops.h"
#include "kernels/special/error_function.h"
#include "kernels/special/gamma.h"
#include "kernels/special/incomplete.h"
#include "kernels/special/logistic.h"
#include "ops/elementwise/ufuncs/tables.h"

namespace nd {

std::span<const Ufunc> specialUfuncs() {
  using namespace kernels;
  using special::OnBatches;
  using special::OnItems;
  constexpr UfuncRules kRules = {Promote::ToSingle};
  static constexpr Ufunc kTable[] = {
      {"special.erf", unary<OnBatches<special::erf, 24>>(kFloats), kRules},
      {"special.erfc", unary<OnBatches<special::erfc, 24>>(kFloats), kRules},
      {"special.erfinv", unary<OnBatches<special::inverseErf, 24>>(kFloats), kRules},
      {"special.ndtr", unary<OnBatches<special::normalCdf, 24>>(kFloats), kRules},
      {"special.ndtri", unary<OnBatches<special::inverseNormalCdf, 24>>(kFloats), kRules},
      {"special.expit", unary<OnBatches<special::expit, 12>>(kFloats), kRules},
      {"special.logit", unary<OnBatches<special::logit, 16>>(kFloats), kRules},
      {"special.xlogy", binary<OnBatches<special::xlogy, 12>>(kFloats), kRules},
      {"special.gamma", unary<OnItems<special::gamma, 32>>(kFloats), kRules},
      {"special.gammaln", unary<OnItems<special::logGamma, 16>>(kFloats), kRules},
      {"special.digamma", unary<OnItems<special::digamma, 32>>(kFloats), kRules},
      {"special.beta", binary<OnItems<special::beta, 60>>(kFloats), kRules},
      {"special.gammainc", binary<OnItems<special::lowerGamma, 60>>(kFloats), kRules},
      {"special.gammaincc", binary<OnItems<special::upperGamma, 60>>(kFloats), kRules},
      {"special.stdtr", binary<OnItems<special::studentCdf, 60>>(kFloats), kRules},
      {"special.betainc", ternary<OnItems<special::incompleteBeta, 60>>(kFloats), kRules},
  };
  return kTable;
}

}  // namespace nd
