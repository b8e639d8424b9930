#include "kernels/random/continuous.h"

#include <cmath>
#include <numbers>

namespace nd::kernels::random {
namespace {

using std::numbers::pi;

// The parameter of the wrapped Cauchy distribution that lies closest over the von Mises density.
double hatOf(double concentration) {
  if (concentration < 1e-5) return 1 / concentration + concentration;
  const double tau = 1 + std::sqrt(1 + 4 * concentration * concentration);
  const double rho = (tau - std::sqrt(2 * tau)) / (2 * concentration);
  return (1 + rho * rho) / (2 * rho);
}

}  // namespace

void manyRayleigh(Source& bits, std::span<double> samples) {
  manyExponential(bits, samples);
  for (double& sample : samples) sample = std::sqrt(2 * sample);
}

void manyLogistic(Source& bits, std::span<double> samples) {
  for (double& sample : samples) sample = bits.positiveUnit();
  for (double& sample : samples) sample = std::log(sample / (1 - sample));
}

double triangular(Source& bits, double left, double mode, double right) {
  const double width = right - left;
  const double u = bits.unit();
  if (u <= (mode - left) / width) return left + std::sqrt(u * ((mode - left) * width));
  return right - std::sqrt((1 - u) * ((right - mode) * width));
}

// Best and Fisher (1979). At its extremes the distribution is uniform, or normal.
double vonMises(Source& bits, double mean, double concentration) {
  if (std::isnan(concentration)) return concentration;
  if (concentration < 1e-8) return pi * (2 * bits.unit() - 1);
  const double hat = hatOf(concentration);
  // Once rounding has taken the hat to 1, every draw would be rejected.
  if (bits.isLegacy() ? !(hat > 1) : concentration > 1e6) {
    const double angle = mean + std::sqrt(1 / concentration) * standardNormal(bits);
    return angle < -pi ? angle + 2 * pi : angle > pi ? angle - 2 * pi : angle;
  }
  while (true) {
    const double z = std::cos(pi * bits.unit());
    const double cosine = (1 + hat * z) / (hat + z);
    const double gap = concentration * (hat - cosine);
    const double v = bits.unit();
    if (gap * (2 - gap) >= v || std::log(gap / v) + 1 >= gap) {
      const double angle = mean + std::copysign(std::acos(cosine), bits.unit() - 0.5);
      return (std::fmod(std::abs(angle) + pi, 2 * pi) - pi) * (angle < 0 ? -1 : 1);
    }
  }
}

// Michael, Schucany and Haas (1976): one of the two roots of a quadratic.
double wald(Source& bits, double mean, double scale) {
  const double z = standardNormal(bits);
  const double y = mean * z * z;
  const double smaller = bits.isLegacy() ? mean + mean / (2 * scale) * (y - std::sqrt(4 * scale * y + y * y))
                                         : mean * (1 - 2 / (1 + std::sqrt(1 + 4 * scale / y)));
  return bits.unit() <= mean / (mean + smaller) ? smaller : mean * mean / smaller;
}

}  // namespace nd::kernels::random
