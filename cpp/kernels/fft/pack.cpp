#include "kernels/fft/pack.h"

#include <cmath>
#include <numbers>

namespace nd::kernels::fft {

// Whole quarter turns are taken off in integers, so that the angle that is rounded is at most an eighth of a turn.
Complex<double> preciseRoot(std::int64_t power, std::int64_t order) {
  power %= order;
  const std::int64_t quarters = (8 * power + order) / (2 * order);
  const double rest = static_cast<double>(4 * power - quarters * order) / static_cast<double>(order);
  const double cosine = std::cos(rest * (std::numbers::pi / 2));
  const double sine = std::sin(rest * (std::numbers::pi / 2));
  const Complex<double> byQuarter[] = {{cosine, 0 - sine}, {0 - sine, -cosine}, {-cosine, sine}, {sine, cosine}};
  return byQuarter[quarters % 4];
}

}  // namespace nd::kernels::fft
