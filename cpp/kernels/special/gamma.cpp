#include "kernels/special/gamma.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numbers>

namespace nd::kernels::special {
namespace {

using std::numbers::pi;

// From here on, the asymptotic series are good to the last bit.
constexpr int kLarge = 10;
// The Bernoulli numbers B2, B4 and so on.
constexpr double kBernoulli[] = {1. / 6, -1. / 30, 1. / 42, -1. / 30, 5. / 66, -691. / 2730, 7. / 6, -3617. / 510};

bool isPole(double x) { return x <= 0 && x == std::floor(x); }

// Unlike std::lgamma, this writes to no global, so threads may share it.
double logGammaWithSign(double x, int& sign) { return lgamma_r(x, &sign); }

// The tail of Stirling's series, from the term in 1 / a³ on.
double stirlingTail(double a) {
  double sum = 0;
  for (int k = std::size(kBernoulli); k > 1; --k) sum = (sum + kBernoulli[k - 1] / (2 * k * (2 * k - 1))) / (a * a);
  return sum / a;
}

// stirlingError(a + step) - stirlingError(a), for large arguments. The factor `step` is taken out, so nothing cancels.
double stirlingErrorChange(double a, double step) {
  const double u = 1 / (a + step);
  const double v = 1 / a;
  // Horner's rule for the series in u² and, beside it, for its divided difference between u² and v².
  double series = 0;
  double difference = 0;
  for (int k = std::size(kBernoulli); k > 0; --k) {
    difference = difference * v * v + series;
    series = series * u * u + kBernoulli[k - 1] / (2 * k * (2 * k - 1));
  }
  return -step * u * v * (series + v * (u + v) * difference);
}

// For x > 0. It is digamma(x) - digamma(root) with the factor x - root taken out of each term, so it keeps its
// relative accuracy near the root.
double positiveDigamma(double x) {
  constexpr double kRoot = 1.4616321449683622;
  constexpr double kRestOfRoot = 9.549995429965697e-17;
  const double distance = (x - kRoot) - kRestOfRoot;
  double slope = 0;
  for (int k = kLarge - 1; k >= 0; --k) slope += 1 / ((x + k) * (kRoot + k));

  // Horner's rule for the series in u and, beside it, for its divided difference between u and v.
  const double u = 1 / (x + kLarge);
  constexpr double kV = 1 / (kRoot + kLarge);
  double series = 0;
  double difference = 0;
  for (int k = std::size(kBernoulli); k > 0; --k) {
    series += kBernoulli[k - 1] / (2 * k);
    difference = difference * kV * kV + series;
    series *= u * u;
  }
  slope += u * kV * (0.5 + (u + kV) * difference);
  return std::log1p(distance * kV) + distance * slope;
}

double positiveBeta(double large, double small) {
  // The rest of the series is below the last bit, and the gamma functions could overflow.
  if (small < 1e-20) return 1 / small + 1 / large;
  const double sum = large + small;
  if (sum < 2 * kLarge) return gamma(large) / gamma(sum) * gamma(small);
  // In Stirling's form the huge factors cancel before they are computed.
  const double errors = stirlingError(large) - stirlingError(sum);
  const double decay = -(large - 0.5) * std::log1p(small / large);
  if (small < kLarge) return gamma(small) * std::exp(errors + decay + small) * std::pow(sum, -small);
  return std::sqrt(2 * pi / small) * std::exp(errors + stirlingError(small) + decay) * std::pow(small / sum, small);
}

// The pole can cancel that of gamma(pole + other). Otherwise this is SciPy's choice of an infinity.
double betaAtPole(double pole, double other) {
  if (!std::isfinite(pole + other) || other != std::floor(other) || pole + other > 0) return INFINITY;
  return (std::fmod(other, 2) == 0 ? 1 : -1) * beta(1 - pole - other, other);
}

}  // namespace

double gamma(double x) { return std::tgamma(x); }

double logGamma(double x) {
  int sign = 0;
  // SciPy's gives -inf there, where C's gives inf.
  return std::isinf(x) ? x : logGammaWithSign(x, sign);
}

double digamma(double x) {
  if (x == 0) return -1 / x;
  if (x > 0) return std::isinf(x) ? x : positiveDigamma(x);
  if (isPole(x)) return NAN;
  const double fraction = x - std::rint(x);
  const double cotangent = std::abs(fraction) < 0.25 ? 1 / std::tan(pi * fraction)
                                                     : std::tan(pi * (std::copysign(0.5, fraction) - fraction));
  return positiveDigamma(1 - x) - pi * cotangent;
}

double beta(double a, double b) {
  if (isPole(a)) return betaAtPole(a, b);
  if (isPole(b)) return betaAtPole(b, a);
  const double large = std::max(a, b);
  const double small = std::min(a, b);
  if (std::isnan(a - b)) return NAN;
  if (std::isinf(large)) return std::copysign(std::pow(large, -small), gamma(small));
  if (small > 0) return positiveBeta(large, small);
  if (isPole(a + b)) return 0;
  constexpr double kLargestFinite = 170;
  if (std::abs(a) + std::abs(b) < kLargestFinite) return gamma(large) / gamma(a + b) * gamma(small);
  int signs[3];
  const double above = logGammaWithSign(small, signs[0]);
  const double logRatio =
      a + b > 0 ? logGammaRatio(a + b, -small) : logGammaWithSign(large, signs[1]) - logGammaWithSign(a + b, signs[2]);
  return (a + b > 0 ? signs[0] : signs[0] * signs[1] * signs[2]) * std::exp(above + logRatio);
}

double stirlingError(double a) {
  if (a >= kLarge) return 1 / (12 * a) + stirlingTail(a);
  return logGamma(a) - (a - 0.5) * std::log(a) + a - std::log(2 * pi) / 2;
}

double logGammaRatio(double a, double step) {
  double shifts = 0;
  while (a < kLarge) shifts += std::log1p(step / a++);
  return (a - 0.5) * std::log1p(step / a) + step * (std::log(a + step) - 1) + stirlingErrorChange(a, step) - shifts;
}

}  // namespace nd::kernels::special
