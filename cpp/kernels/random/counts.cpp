#include "kernels/random/counts.h"

#include <cmath>

#include "kernels/random/standard.h"

namespace nd::kernels::random {
namespace {

// The means at which NumPy changes method.
constexpr double kLargePoisson = 10;
constexpr double kLargeBinomial = 30;

// log(gamma(x)) minus Stirling's approximation of it. RandomState keeps a misprint of 13860 in the first term.
[[gnu::noinline]] double stirlingError(double x, bool isLegacy) {
  const double y = 1 / (x * x);
  return ((isLegacy ? 13680 : 13860) / 166320.0 - y * (1.0 / 360 - y * (1.0 / 1260 - y * (1.0 / 1680 - y / 1188)))) / x;
}

double tailRate(double slope) { return slope * (1 + slope / 2); }

}  // namespace

Poisson::Poisson(double mean) : mean_(mean), chanceOfNone_(std::exp(-mean)) {}

// Knuth's method counts the uniform factors that it takes to bring a product down.
double Poisson::operator()(Source& bits) const {
  if (mean_ >= kLargePoisson) return byRejection(bits);
  if (mean_ == 0) return 0;
  int count = 0;
  for (double product = 1; (product *= bits.inlinedUnit()) > chanceOfNone_;) ++count;
  return count;
}

// Hörmann's transformed rejection with squeeze, PTRS (1993).
double Poisson::byRejection(Source& bits) const {
  const double b = 0.931 + 2.53 * std::sqrt(mean_);
  const double a = -0.059 + 0.02483 * b;
  while (true) {
    const double u = bits.inlinedUnit() - 0.5;
    const double v = bits.inlinedUnit();
    const double margin = 0.5 - std::abs(u);
    const double count = std::floor((2 * a / margin + b) * u + mean_ + 0.43);
    if (margin >= 0.07 && v <= 0.9277 - 3.6224 / (b - 2)) return count;
    if (count < 0 || (margin < 0.013 && v > margin)) continue;
    const double height = v * (1.1239 + 1.1328 / (b - 3.4)) / (a / (margin * margin) + b);
    if (std::log(height) <= -mean_ + count * std::log(mean_) - std::lgamma(count + 1)) return count;
  }
}

Binomial::Binomial(const Source& bits, double trials, double chance)
    : isLegacy_(bits.isLegacy()),
      countsFailures_(chance > 0.5),
      n_(trials),
      p_(countsFailures_ ? 1 - chance : chance),
      q_(1 - p_) {
  if (n_ * p_ <= kLargeBinomial) {
    chanceOfNone_ = std::exp(n_ * bits.logOfComplement(p_));
    return;
  }
  const double peak = n_ * p_ + p_;
  mode_ = std::floor(peak);
  radius_ = std::floor(2.195 * std::sqrt(n_ * p_ * q_) - 4.6 * q_) + 0.5;
  lift_ = 0.134 + 20.5 / (15.3 + mode_);
  const double left = mode_ + 0.5 - radius_;
  const double right = mode_ + 0.5 + radius_;
  leftRate_ = tailRate((peak - left) / (peak - left * p_));
  rightRate_ = tailRate((right - peak) / (right * q_));
}

double Binomial::operator()(Source& bits) const {
  if (!isLegacy_ && (n_ == 0 || (p_ == 0 && !countsFailures_))) return 0;
  const double count = n_ * p_ <= kLargeBinomial ? byInversion(bits) : byRejection(bits);
  return countsFailures_ ? n_ - count : count;
}

double Binomial::byInversion(Source& bits) const {
  // Rounding can leave the sum of all chances short of the draw, which is then made again.
  const auto most = static_cast<int>(std::fmin(n_, n_ * p_ + 10 * std::sqrt(n_ * p_ * q_ + 1)));
  while (true) {
    double rest = bits.unit();
    double chance = chanceOfNone_;
    for (int count = 0; count <= most; ++count) {
      if (rest <= chance) return count;
      rest -= chance;
      chance = (n_ - count) * p_ * chance / ((count + 1) * q_);
    }
  }
}

// Kachitvichyanukul and Schmeiser's BTPE (1988).
double Binomial::byRejection(Source& bits) const {
  const double centre = mode_ + 0.5;
  const double withParallelograms = radius_ * (1 + 2 * lift_);
  const double withLeftTail = withParallelograms + lift_ / leftRate_;
  const double area = withLeftTail + lift_ / rightRate_;
  while (true) {
    const double u = bits.inlinedUnit() * area;
    const double v = bits.inlinedUnit();
    if (u <= radius_) return std::floor(centre - radius_ * v + u);
    double x = 0;
    double height = 0;
    if (u <= withParallelograms) {
      x = centre - radius_ + (u - radius_) / lift_;
      height = v * lift_ + 1 - std::abs(mode_ - x + 0.5) / radius_;
    } else if (u <= withLeftTail) {
      x = centre - radius_ + std::log(v) / leftRate_;
      height = v * (u - withParallelograms) * leftRate_;
    } else {
      x = centre + radius_ - std::log(v) / rightRate_;
      height = v * (u - withLeftTail) * rightRate_;
    }
    const double count = std::floor(x);
    if (height <= 1 && count >= 0 && count <= n_ && isUnderDensity(count, height)) return count;
  }
}

// The density is scaled to 1 at the mode.
bool Binomial::isUnderDensity(double count, double height) const {
  const double variance = n_ * p_ * q_;
  const double distance = std::abs(count - mode_);
  if (distance <= 20 || distance >= variance / 2 - 1) {
    const double odds = p_ / q_;
    double ratio = 1;
    for (std::int64_t i = 1; i <= static_cast<std::int64_t>(distance); ++i)
      ratio *= odds * (n_ + 1) / (std::fmin(count, mode_) + static_cast<double>(i)) - odds;
    return height <= (count > mode_ ? ratio : 1 / ratio);
  }
  const double logHeight = std::log(height);
  const double normal = -distance * distance / (2 * variance);
  const double slack = distance / variance * ((distance * (distance / 3 + 0.625) + 1.0 / 6) / variance + 0.5);
  if (std::abs(logHeight - normal) > slack) return logHeight < normal;
  const double restAtMode = n_ - mode_ + 1;
  const double rest = n_ - count + 1;
  // The paper adds all four errors, and so does RandomState.
  const double errors = stirlingError(mode_ + 1, isLegacy_) + stirlingError(restAtMode, isLegacy_) +
                        (isLegacy_ ? 1 : -1) * (stirlingError(count + 1, isLegacy_) + stirlingError(rest, isLegacy_));
  return logHeight <= (mode_ + 0.5) * std::log((mode_ + 1) / (count + 1)) +
                          (restAtMode - 0.5) * std::log(restAtMode / rest) +
                          (count - mode_) * std::log(rest * p_ / ((count + 1) * q_)) + errors;
}

// Inversion: by a formula for a small chance, and otherwise by adding up the chances of each count.
double geometric(Source& bits, double chance) {
  if (chance < 1.0 / 3) return std::ceil(standardExponential(bits) / std::abs(bits.logOfComplement(chance)));
  const double u = bits.unit();
  int count = 1;
  for (double last = chance, total = chance; u > total && last > 0; ++count) {
    last *= 1 - chance;
    total += last;
  }
  return count;
}

// Kemp's algorithm LK (1981).
double logSeries(Source& bits, double chance) {
  while (true) {
    const double v = bits.unit();
    if (v >= chance) return 1;
    const double q = -bits.expm1(bits.logOfComplement(chance) * bits.unit());
    if (v > q * q) return v >= q ? 1 : 2;
    const double count = std::floor(1 + std::log(v) / std::log(q));
    if (count >= 1 && v > 0) return count;
  }
}

// Devroye's rejection from a Pareto distribution (1986), cut off where an int64 ends.
Zipf::Zipf(const Source& bits, double exponent)
    : excess_(exponent - 1),
      ratio_(std::pow(2, excess_)),
      // RandomState draws the counts that are too large as well. So close to 1, it would hardly draw any other.
      leastDraw_(bits.isLegacy() && excess_ > 1e-9 ? 0 : std::pow(0x1p63, -excess_)) {}

double Zipf::operator()(Source& bits) const {
  if (std::isinf(ratio_)) return 1;
  while (true) {
    const double u = bits.unit();
    const double v = bits.unit();
    const double count = std::floor(std::pow(u * leastDraw_ + (1 - u), -1 / excess_));
    if (count > 0x1p63 || count < 1) continue;
    const double step = std::pow(1 + 1 / count, excess_);
    if (v * count * (step - 1) / (ratio_ - 1) <= step / ratio_) return count;
  }
}

}  // namespace nd::kernels::random
