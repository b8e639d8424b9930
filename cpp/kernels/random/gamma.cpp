#include "kernels/random/gamma.h"

#include <cmath>

#include "kernels/random/standard.h"

namespace nd::kernels::random {
namespace {

// Rejection from a power law that is joined to an exponential tail.
double gammaBelowOne(Pcg64& bits, double shape) {
  while (true) {
    const double u = bits.unit();
    const double allowance = standardExponential(bits);
    const bool isInTail = u > 1 - shape;
    const double excess = isInTail ? -std::log((1 - u) / shape) : 0;
    const double x = std::pow(isInTail ? 1 - shape + shape * excess : u, 1 / shape);
    if (x <= allowance + excess) return x;
  }
}

// Marsaglia and Tsang (2000): the cube of a shifted normal, with a squeeze that spares most logarithms.
double gammaAboveOne(Pcg64& bits, double shape) {
  const double d = shape - 1.0 / 3;
  const double c = 1 / std::sqrt(9 * d);
  while (true) {
    const double z = standardNormal(bits);
    const double base = 1 + c * z;
    if (base <= 0) continue;
    const double cube = base * base * base;
    const double u = bits.unit();
    if (u < 1 - 0.0331 * (z * z) * (z * z) || std::log(u) < 0.5 * z * z + d * (1 - cube + std::log(cube)))
      return d * cube;
  }
}

// Jöhnk (1964).
double betaBelowOne(Pcg64& bits, double a, double b) {
  // Below this, a sample is 0 or 1 to double precision, and the logarithms further down could overflow.
  constexpr double kTiny = 3e-103;
  if (a < kTiny && b < kTiny) return (a + b) * bits.unit() < a ? 1 : 0;
  while (true) {
    const double u = bits.unit();
    const double v = bits.unit();
    const double x = std::pow(u, 1 / a);
    const double y = std::pow(v, 1 / b);
    if (x + y > 1 || u + v == 0) continue;
    if (x > 0 && y > 0) return x / (x + y);
    const double logOdds = std::log(u) / a - std::log(v) / b;
    return std::exp(std::fmin(logOdds, 0) - std::log1p(std::exp(-std::abs(logOdds))));
  }
}

}  // namespace

double standardGamma(Pcg64& bits, double shape) {
  if (shape == 0) return 0;
  if (shape == 1) return standardExponential(bits);
  return shape < 1 ? gammaBelowOne(bits, shape) : gammaAboveOne(bits, shape);
}

double beta(Pcg64& bits, double a, double b) {
  if (a <= 1 && b <= 1) return betaBelowOne(bits, a, b);
  const double x = standardGamma(bits, a);
  return x / (x + standardGamma(bits, b));
}

}  // namespace nd::kernels::random
