#include "kernels/random/source.h"

#include <cmath>

namespace nd::kernels::random {

std::uint64_t Source::next64() {
  if (!isLegacy()) return pcg.next64();
  const std::uint64_t high = twister->next32();
  return high << 32 | twister->next32();
}

[[gnu::noinline]] double Source::unit() { return inlinedUnit(); }

double Source::positiveUnit() {
  while (true) {
    if (const double u = unit(); u > 0) return u;
  }
}

double Source::expm1(double x) const { return isLegacy() ? std::exp(x) - 1 : std::expm1(x); }

double Source::logOfComplement(double x) const { return isLegacy() ? std::log(1 - x) : std::log1p(-x); }

}  // namespace nd::kernels::random
