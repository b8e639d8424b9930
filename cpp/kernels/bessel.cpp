#include "kernels/bessel.h"

#include <numbers>

namespace nd::kernels {

double scaledBesselI0(double x) {
  // From here on, the terms of the asymptotic series fall below the rounding error before they grow.
  constexpr double kAsymptoticFrom = 20;
  const bool isSmall = x < kAsymptoticFrom;
  double sum = 1;
  double term = 1;
  for (int k = 1; term > sum * 0x1p-54; ++k) {
    term *= isSmall ? x * x / (4.0 * k * k) : (2.0 * k - 1) * (2.0 * k - 1) / (8 * x * k);
    sum += term;
  }
  // The divisor is sqrt(2 pi x), in a form that stays finite.
  return isSmall ? sum * std::exp(-x) : sum / (4 * std::sqrt(std::numbers::pi / 8 * x));
}

}  // namespace nd::kernels
