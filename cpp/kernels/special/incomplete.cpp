// Each function computes the smaller of its two tails directly, so that both keep their relative accuracy.
#include "kernels/special/incomplete.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <numbers>

#include "kernels/special/error_function.h"
#include "kernels/special/gamma.h"
#include "runtime/function_ref.h"

namespace nd::kernels::special {
namespace {

using std::numbers::pi;

// Below this, a parameter puts nearly all the weight at one end, and 1 minus that tail would lose digits.
constexpr double kSmallParameter = 0.1;

struct Tails {
  double lower;
  double upper;

  static Tails ofLower(double lower) { return {lower, 1 - lower}; }
  Tails mirrored() const { return {upper, lower}; }
};

// x - a - a log(x / a), which is never negative. `excess` is x - a, as exactly as the caller knows it.
double deviance(double a, double x, double excess) {
  const double ratio = excess / a;
  if (!(std::abs(ratio) < 0.5))
    return excess - a * (std::isnormal(x / a) ? std::log(x / a) : std::log(x) - std::log(a));
  // The two parts nearly cancel, so this sums the series of the logarithm without its first term.
  const double v = ratio / (2 + ratio);
  double series = 0;
  for (int odd = 35; odd > 1; odd -= 2) series = (series + 1.0 / odd) * v * v;
  return v * (excess - 2 * series * a);
}

struct Link {
  double numerator;
  double denominator;
};

// first + n1 / (d1 + n2 / (d2 + ...)), by Lentz's method.
double continuedFraction(double first, FunctionRef<Link(double)> linkAt) {
  double value = first;
  double above = first;
  double below = 0;
  for (int m = 1;; ++m) {
    const auto [numerator, denominator] = linkAt(m);
    above = denominator + numerator / above;
    below = 1 / (denominator + numerator * below);
    value *= above * below;
    if (!(std::abs(above * below - 1) > 2 * DBL_EPSILON)) return value;
  }
}

// The sum of t(n) / (a + n) from n = 1 on, where t(0) is 1 and t(n) / t(n - 1) is `ratioAt(n)`.
double integratedSeries(double a, FunctionRef<double(double)> ratioAt) {
  double sum = 0;
  double term = 1;
  for (int n = 1; std::abs(term) > DBL_EPSILON * std::abs(sum); ++n) {
    term *= ratioAt(n);
    sum += term / (a + n);
  }
  return sum;
}

// The tails of a lower one that is exp(logLeading) (1 + rest), and so near 1.
Tails nearlyWhole(double logLeading, double rest) {
  const double leading = std::exp(logLeading);
  return {leading + leading * rest, -std::expm1(logLeading) - leading * rest};
}

// For huge parameters: the normal distribution at the point of the same deviance, and Temme's correction to it.
Tails nearlyNormal(double z, double correction) {
  const double shift = correction * std::exp(-z * z / 2) / std::sqrt(2 * pi);
  return {std::max(at(normalCdf, z) - shift, 0.0), std::max(at(normalCdf, -z) + shift, 0.0)};
}

// Beyond this many standard deviations a tail is zero.
constexpr double kFarthest = 40;

double standardized(double deviance, double excess) {
  const double size = std::min(std::sqrt(2 * deviance), kFarthest);
  return excess < 0 ? -size : size;
}

Tails gammaTailsOfHuge(double a, double z) {
  // The first three coefficients of the uniform expansion, as series in eta (DLMF 8.12).
  constexpr double kFirst[] = {-1. / 3,        1. / 12,    -2. / 135,         1. / 864,         1. / 2835,
                               -139. / 777600, 1. / 25515, -571. / 261273600, -281. / 151559100};
  const double eta = z / std::sqrt(a);
  double first = 0;
  for (int k = std::size(kFirst) - 1; k >= 0; --k) first = first * eta + kFirst[k];
  const double second = -1. / 540 + eta * (-1. / 288 + eta * (1. / 378 + eta * (-77. / 77760 + eta / 4860)));
  const double third = 25. / 6048 - eta * (139. / 51840);
  return nearlyNormal(z, (first + (second + third / a) / a) / std::sqrt(a));
}

Tails gammaTails(double a, double x) {
  const bool isInDomain = a >= 0 && x >= 0;
  if (!isInDomain || (a == x && (a == 0 || std::isinf(a)))) return {NAN, NAN};
  if (x == 0 || std::isinf(a)) return {0, 1};
  if (a == 0 || std::isinf(x)) return {1, 0};
  if (a < kSmallParameter && x < 1.5) {
    const double series = integratedSeries(a, [=](double n) { return -x / n; });
    return nearlyWhole(a * std::log(x) - logGammaRatio(1, a), a * series);
  }
  const double distance = deviance(a, x, x - a);
  // The series and the fraction need about the root of `a` steps.
  if (a > 1e5) return gammaTailsOfHuge(a, standardized(distance, x - a));

  // x^a exp(-x) / gamma(a)
  const double weight = std::sqrt(a / (2 * pi)) * std::exp(-stirlingError(a) - distance);
  if (x >= a + 1) {
    const auto linkAt = [=](double m) { return Link{m * (a - m), x - a + 2 * m + 1}; };
    return Tails::ofLower(weight > 0 ? weight / continuedFraction(x - a + 1, linkAt) : 0).mirrored();
  }
  double sum = 1;
  double term = 1;
  for (int n = 1; term > sum * DBL_EPSILON / 16; ++n) sum += term *= x / (a + n);
  return Tails::ofLower(weight / a * sum);
}

// y is 1 - x. Both are given, since the larger cannot hold the digits of the smaller.
struct BetaPoint {
  double a;
  double b;
  double x;
  double y;

  // How far x lies below the mean, times a + b. It is a small difference of large numbers, so none is rounded.
  double shortfall() const {
    const double sum = a + b;
    const double lost = (std::max(a, b) - sum) + std::min(a, b);
    return x < y ? std::fma(-sum, x, a) - lost * x : std::fma(sum, y, -b) + lost * y;
  }
};

// For an x that is not much above the mean.
Tails betaTailsFromBelow(const BetaPoint& point) {
  const auto [a, b, x, y] = point;
  if (a < kSmallParameter) {
    const double series = integratedSeries(a, [&](double n) { return (n - point.b) / n * point.x; });
    return nearlyWhole(a * std::log(x) + logGammaRatio(b, a) - logGammaRatio(1, a), a * series);
  }
  const double sum = a + b;
  const double shortfall = point.shortfall();
  const double distance = deviance(a, sum * x, -shortfall) + deviance(b, sum * y, shortfall);
  const double spread = std::sqrt(a) * std::sqrt(b / sum);
  if (std::min(a, b) > 1e8) {
    const double z = standardized(distance, -shortfall);
    const bool cancels = std::abs(z) < 1e-4;
    return nearlyNormal(z, cancels ? (a - b) / sum / (3 * spread) : -spread / shortfall - 1 / z);
  }
  // x^a y^b / beta(a, b)
  const double errors = stirlingError(sum) - stirlingError(a) - stirlingError(b);
  const double weight = spread / std::sqrt(2 * pi) * std::exp(errors - distance);
  // Didonato and Morris's fraction, in which nothing cancels.
  const auto linkAt = [&](double m) {
    const auto [a, b, x, y] = point;
    const double middle = a + (2 * m - 1);
    const double shared = m * (b - m) * x / middle;
    return Link{shared * x * ((a + (m - 1)) / middle) * (sum + (m - 1)),
                m + shared + (a + m) / (middle + 2) * (shortfall + 1 + m * (1 + y))};
  };
  return Tails::ofLower(weight > 0 ? weight / continuedFraction(a / (a + 1) * (shortfall + 1), linkAt) : 0);
}

double betaCdf(const BetaPoint& point) {
  const auto [a, b, x, y] = point;
  if (x == 0 || y == 0) return x;
  const bool isBelow = (a + 1) * y > (b + 1) * x;
  return isBelow ? betaTailsFromBelow(point).lower : betaTailsFromBelow({b, a, y, x}).upper;
}

}  // namespace

double lowerGamma(double a, double x) { return gammaTails(a, x).lower; }
double upperGamma(double a, double x) { return gammaTails(a, x).upper; }

double incompleteBeta(double a, double b, double x) {
  const bool isInDomain = a >= 0 && b >= 0 && x >= 0 && x <= 1;
  if (!isInDomain || (a == b && (a == 0 || std::isinf(a)))) return NAN;
  // In the limits, all the weight is at one end.
  if (a == 0 || std::isinf(b)) return x > 0 ? 1 : 0;
  if (b == 0 || std::isinf(a)) return x < 1 ? 0 : 1;
  return betaCdf({a, b, x, 1 - x});
}

double studentCdf(double freedom, double t) {
  if (!(freedom > 0) || std::isnan(t)) return NAN;
  if (freedom > 1e30) return at(normalCdf, t);
  // Less makes no difference to the result, and would overflow below.
  freedom = std::max(freedom, 1e-300);
  const double ratio = std::abs(t) / std::sqrt(freedom);
  const double square = t * t / freedom;
  // Where the square would overflow, the first term of the series is exact.
  const double tail = ratio > 1e100 ? std::pow(ratio, -freedom) / (freedom * beta(freedom / 2, 0.5))
                                    : betaCdf({freedom / 2, 0.5, 1 / (1 + square), square / (1 + square)}) / 2;
  return t < 0 ? tail : 1 - tail;
}

}  // namespace nd::kernels::special
