#include "ops/random/distributions.h"

#include <algorithm>
#include <cmath>

#include "kernels/random/continuous.h"
#include "kernels/random/counts.h"
#include "kernels/random/gamma.h"
#include "kernels/random/hypergeometric.h"
#include "kernels/random/standard.h"
#include "runtime/error.h"

namespace nd::random {
namespace {

using namespace kernels::random;
using enum Range;

// Draws from a distribution that is costly to set up, which is done again only when a parameter or the class changes.
template <class SetUp>
double reusing(Source& bits, double a, double b, double c, SetUp setUp) {
  thread_local std::optional<decltype(setUp())> distribution;
  thread_local std::array<double, 4> last;
  const std::array<double, 4> key = {a, b, c, bits.isLegacy() ? 1.0 : 0.0};
  if (!distribution || key[0] != last[0] || key[1] != last[1] || key[2] != last[2] || key[3] != last[3]) {
    distribution.emplace(setUp());
    last = key;
  }
  return (*distribution)(bits);
}

double normal(Source& bits, double mean, double deviation, double /*unused*/) {
  return mean + deviation * standardNormal(bits);
}

// A parameter that a row lacks is 0, so these two serve the central distributions as well.
double sumOfSquares(Source& bits, double degrees, double noncentrality, double /*unused*/) {
  return chisquare(bits, degrees, noncentrality);
}

double fRatio(Source& bits, double above, double below, double noncentrality) {
  const double numerator = chisquare(bits, above, noncentrality) * below;
  return numerator / (chisquare(bits, below) * above);
}

void checkUniform(bool isLegacy, double low, double high, double /*unused*/) {
  const double width = high - low;
  if (!std::isfinite(width)) fail(ErrorKind::Overflow, "high - low must be finite, got {}", high - low);
  if (std::signbit(width) && !isLegacy) requireWithin(width, NotNegative, "high - low");
}

void checkTriangular(bool /*isLegacy*/, double left, double mode, double right) {
  if (left > mode || mode > right || left == right)
    fail(ErrorKind::Value, "left <= mode <= right and left < right must hold, got {}, {} and {}", left, mode, right);
}

void checkNegativeBinomial(bool /*isLegacy*/, double n, double p, double /*unused*/) {
  if (!isWithin((1 - p) / p * (n + 10 * std::sqrt(n)), PoissonMean))
    fail(ErrorKind::Value, "the counts must fit in an int64, got n = {} and p = {}", n, p);
}

void checkHypergeometric(bool isLegacy, double good, double bad, double taken) {
  const double largest = std::fmax(good, bad);
  if (largest >= (isLegacy ? 0x1p52 : 1e9))
    fail(ErrorKind::Value, "ngood and nbad must be below {}, got {}", isLegacy ? 0x1p52 : 1e9, largest);
  requireWithin(taken, isLegacy ? Positive : Any, "nsample");
  if (taken > good + bad) fail(ErrorKind::Value, "cannot take {} different items from {}", taken, good + bad);
}

constexpr Distribution kDistributions[] = {
    // The functions of standard.h without `dtype` and `out`, as RandomState has them.
    {"plainRandom", "", {}, [](Source& bits, auto...) { return bits.unit(); }, Yield::Real, nullptr, manyUniform},
    {"plainNormal",
     "",
     {},
     [](Source& bits, auto...) { return standardNormal(bits); },
     Yield::Real,
     nullptr,
     manyNormal},
    {"plainExponential",
     "",
     {},
     [](Source& bits, auto...) { return standardExponential(bits); },
     Yield::Real,
     nullptr,
     manyExponential},
    {"plainGamma",
     "shape",
     {NotNegative},
     [](Source& bits, double shape, auto...) { return standardGamma(bits, shape); }},

    {"uniform",
     "low=0, high=1",
     {},
     [](Source& bits, double low, double high, auto...) { return low + (high - low) * bits.unit(); },
     Yield::Real,
     checkUniform,
     manyUniform},
    {"normal", "loc=0, scale=1", {Any, NotNegative}, normal, Yield::Real, nullptr, manyNormal},
    {"lognormal", "mean=0, sigma=1", {Any, NotNegative}, normal, Yield::Logarithm, nullptr, manyNormal},
    {"exponential",
     "scale=1",
     {NotNegative},
     [](Source& bits, double scale, auto...) { return scale * standardExponential(bits); },
     Yield::Real,
     nullptr,
     manyExponential},

    {"gamma",
     "shape, scale=1",
     {NotNegative, NotNegative},
     [](Source& bits, double shape, double scale, auto...) { return scale * standardGamma(bits, shape); }},
    {"beta", "a, b", {Positive, Positive}, [](Source& bits, double a, double b, auto...) { return beta(bits, a, b); }},
    {"chisquare", "df", {Positive}, sumOfSquares},
    {"noncentralChisquare", "df, nonc", {Positive, NotNegative}, sumOfSquares},
    {"f", "dfnum, dfden", {Positive, Positive}, fRatio},
    {"noncentralF", "dfnum, dfden, nonc", {Positive, Positive, NotNegative}, fRatio},
    {"standardT",
     "df",
     {Positive},
     [](Source& bits, double degrees, auto...) {
       const double numerator = std::sqrt(degrees / 2) * standardNormal(bits);
       return numerator / std::sqrt(standardGamma(bits, degrees / 2));
     }},
    {"standardCauchy",
     "",
     {},
     [](Source& bits, auto...) {
       const double numerator = standardNormal(bits);
       return numerator / standardNormal(bits);
     }},

    {"pareto",
     "a",
     {Positive},
     [](Source& bits, double a, auto...) { return bits.expm1(standardExponential(bits) / a); }},
    {"weibull",
     "a",
     {NotNegative},
     [](Source& bits, double a, auto...) { return a == 0 ? 0 : std::pow(standardExponential(bits), 1 / a); }},
    {"power",
     "a",
     {Positive},
     [](Source& bits, double a, auto...) { return std::pow(-bits.expm1(-standardExponential(bits)), 1 / a); }},
    {"rayleigh",
     "scale=1",
     {NotNegative},
     [](Source& bits, double scale, auto...) { return scale * drawOne(bits, manyRayleigh); },
     Yield::Real,
     nullptr,
     manyRayleigh},
    {"laplace",
     "loc=0, scale=1",
     {Any, NotNegative},
     [](Source& bits, double centre, double scale, auto...) {
       const double u = bits.positiveUnit();
       return centre - std::copysign(scale, u - 0.5) * std::log(std::min(u + u, 2 - u - u));
     }},
    {"gumbel",
     "loc=0, scale=1",
     {Any, NotNegative},
     [](Source& bits, double mode, double scale, auto...) {
       return mode - scale * std::log(-std::log(1 - bits.positiveUnit()));
     }},
    {"logistic",
     "loc=0, scale=1",
     {Any, NotNegative},
     [](Source& bits, double centre, double scale, auto...) { return centre + scale * drawOne(bits, manyLogistic); },
     Yield::Real,
     nullptr,
     manyLogistic},
    {"triangular", "left, mode, right", {}, triangular, Yield::Real, checkTriangular},
    {"vonmises",
     "mu, kappa",
     {Any, NotNegative},
     [](Source& bits, double mu, double kappa, auto...) { return vonMises(bits, mu, kappa); }},
    {"wald",
     "mean, scale",
     {Positive, Positive},
     [](Source& bits, double mean, double scale, auto...) { return wald(bits, mean, scale); }},

    {"binomial",
     "n, p",
     {Count, Chance},
     [](Source& bits, double n, double p, auto...) {
       return reusing(bits, n, p, 0, [&] { return Binomial(bits, n, p); });
     },
     Yield::Count},
    {"poisson",
     "lam=1",
     {PoissonMean},
     [](Source& bits, double mean, auto...) { return reusing(bits, mean, 0, 0, [&] { return Poisson(mean); }); },
     Yield::Count},
    {"negativeBinomial",
     "n, p",
     {Positive, PositiveChance},
     [](Source& bits, double n, double p, auto...) { return Poisson((1 - p) / p * standardGamma(bits, n))(bits); },
     Yield::Count,
     checkNegativeBinomial},
    {"geometric",
     "p",
     {PositiveChance},
     [](Source& bits, double p, auto...) { return geometric(bits, p); },
     Yield::Count},
    {"logseries",
     "p",
     {ChanceBelowOne},
     [](Source& bits, double p, auto...) { return logSeries(bits, p); },
     Yield::Count},
    {"zipf",
     "a",
     {AboveOne},
     [](Source& bits, double a, auto...) { return reusing(bits, a, 0, 0, [&] { return Zipf(bits, a); }); },
     Yield::Count},
    {"hypergeometric",
     "ngood, nbad, nsample",
     {Count, Count, Count},
     [](Source& bits, double good, double bad, double taken) {
       return reusing(bits, good, bad, taken, [&] { return Hypergeometric(bits, good, bad, taken); });
     },
     Yield::Count,
     checkHypergeometric},
};

}  // namespace

int Distribution::parameterCount() const {
  const std::string_view text = parameters;
  return text.empty() ? 0 : 1 + static_cast<int>(std::ranges::count(text, ','));
}

std::string_view Distribution::parameterName(int index) const {
  std::string_view rest = parameters;
  for (; index > 0; --index) rest.remove_prefix(rest.find(' ') + 1);
  return rest.substr(0, rest.find_first_of("=,"));
}

bool Distribution::isUniform() const { return check == checkUniform; }

std::span<const Distribution> distributions() { return kDistributions; }

const Distribution& distributionNamed(std::string_view name) {
  return *std::ranges::find(kDistributions, name, &Distribution::name);
}

}  // namespace nd::random
