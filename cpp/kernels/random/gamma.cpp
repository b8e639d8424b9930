#include "kernels/random/gamma.h"

#include <cmath>

#include "kernels/random/counts.h"
#include "kernels/random/standard.h"

namespace nd::kernels::random {
namespace {

// The samples that a gamma of type T is made from.
template <class T>
struct Standard {
  static T uniform(Source& bits) { return sizeof(T) == 8 ? bits.inlinedUnit() : drawOne<float>(bits.pcg, fillUniform); }
  static T normal(Source& bits) { return sizeof(T) == 8 ? standardNormal(bits) : drawOne<float>(bits.pcg, fillNormal); }
  static T exponential(Source& bits) {
    return sizeof(T) == 8 ? standardExponential(bits) : drawOne<float>(bits.pcg, fillExponential);
  }
};

// For float too, these compute in double, which spares the module a second logarithm and power.
template <class T>
T logarithm(T x) {
  return static_cast<T>(std::log(static_cast<double>(x)));
}

template <class T>
T power(T base, T exponent) {
  return static_cast<T>(std::pow(static_cast<double>(base), static_cast<double>(exponent)));
}

// Rejection from a power law that is joined to an exponential tail.
template <class T>
T gammaBelowOne(Source& bits, T shape) {
  while (true) {
    const T u = Standard<T>::uniform(bits);
    const T allowance = Standard<T>::exponential(bits);
    const bool isInTail = u > 1 - shape;
    const T excess = isInTail ? -logarithm((1 - u) / shape) : 0;
    const T x = power(isInTail ? 1 - shape + shape * excess : u, 1 / shape);
    if (x <= allowance + excess) return x;
  }
}

// Marsaglia and Tsang (2000): the cube of a shifted normal, with a squeeze that spares most logarithms.
template <class T>
T gammaAboveOne(Source& bits, T shape) {
  const T d = shape - static_cast<T>(1) / 3;
  const T c = 1 / std::sqrt(9 * d);
  while (true) {
    const T z = Standard<T>::normal(bits);
    const T base = 1 + c * z;
    if (base <= 0) continue;
    const T cube = base * base * base;
    const T u = Standard<T>::uniform(bits);
    if (u < 1 - static_cast<T>(0.0331) * (z * z) * (z * z) ||
        logarithm(u) < z / 2 * z + d * (1 - cube + logarithm(cube)))
      return d * cube;
  }
}

// Jöhnk (1964).
double betaBelowOne(Source& bits, double a, double b) {
  // Below this, a sample is 0 or 1 to double precision, and the logarithms further down could overflow.
  constexpr double kTiny = 3e-103;
  if (a < kTiny && b < kTiny && !bits.isLegacy()) return (a + b) * bits.unit() < a ? 1 : 0;
  while (true) {
    const double u = bits.unit();
    const double v = bits.unit();
    const double x = std::pow(u, 1 / a);
    const double y = std::pow(v, 1 / b);
    if (x + y > 1 || u + v == 0) continue;
    if (bits.isLegacy() ? x + y > 0 : x > 0 && y > 0) return x / (x + y);
    const double logOdds = std::log(u) / a - std::log(v) / b;
    return std::exp(std::fmin(logOdds, 0) - std::log1p(std::exp(-std::abs(logOdds))));
  }
}

}  // namespace

template <class T>
[[gnu::noinline]] T standardGamma(Source& bits, T shape) {
  if (shape == 0) return 0;
  if (shape == 1) return Standard<T>::exponential(bits);
  return shape < 1 ? gammaBelowOne(bits, shape) : gammaAboveOne(bits, shape);
}

template float standardGamma(Source&, float);
template double standardGamma(Source&, double);

double beta(Source& bits, double a, double b) {
  if (a <= 1 && b <= 1) return betaBelowOne(bits, a, b);
  const double x = standardGamma(bits, a);
  return x / (x + standardGamma(bits, b));
}

// One of the squared normals is shifted. With at most one of them, a Poisson count adds to their number instead.
double chisquare(Source& bits, double degrees, double noncentrality) {
  if (noncentrality == 0) return 2 * standardGamma(bits, degrees / 2);
  const bool isNan = std::isnan(noncentrality);
  if (isNan && !bits.isLegacy()) return noncentrality;
  if (degrees > 1) {
    const double others = 2 * standardGamma(bits, (degrees - 1) / 2);
    const double shifted = standardNormal(bits) + std::sqrt(noncentrality);
    return others + shifted * shifted;
  }
  const double sample = 2 * standardGamma(bits, degrees / 2 + Poisson(noncentrality / 2)(bits));
  return isNan ? noncentrality : sample;
}

}  // namespace nd::kernels::random
