#include "kernels/special/logistic.h"

#include "kernels/elementwise/exponential.h"

namespace nd::kernels::special {
namespace {

// Near 1/2 the odds would lose their digits to the 1 in them, so this takes log1p of how far they exceed it.
struct Logit {
  static Attempt<double> fast(Doubles p) {
    const Doubles lead = p + p - 1;
    const Doubles lesser = choose(p < 0.5, p, 1 - p);
    return {Elementary<double>::log1p(abs(lead) / lesser) | signOf(lead), isPositiveAndNormal(lesser)};
  }
  static double exact(double p) { return std::log(p / (1 - p)); }
};

}  // namespace

Doubles expit(Doubles x) {
  const Doubles decay = WithFallback<Exp>()(-abs(x));
  return choose(x < 0, decay, 1) / (decay + 1);
}

Doubles logit(Doubles p) { return WithFallback<Logit>()(p); }

Doubles xlogy(Doubles x, Doubles y) {
  // Only a NaN fails this comparison.
  const auto isNumber = y <= INFINITY;
  return choose((x == 0) & isNumber, 0, x * WithFallback<Log>()(y));
}

}  // namespace nd::kernels::special
