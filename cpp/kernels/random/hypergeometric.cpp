#include "kernels/random/hypergeometric.h"

#include <algorithm>
#include <cmath>

#include "kernels/random/bounded.h"

namespace nd::kernels::random {
namespace {

// Small arguments are the usual ones, and the slowest for lgamma.
[[gnu::noinline]] double logFactorial(double n) {
  constexpr int kRemembered = 128;
  thread_local double known[kRemembered];
  if (n >= kRemembered) return std::lgamma(n + 1);
  double& value = known[static_cast<int>(n)];
  if (value == 0 && n > 1) value = std::lgamma(n + 1);
  return value;
}

}  // namespace

Hypergeometric::Hypergeometric(const Source& bits, double good, double bad, double taken)
    : good_(good),
      bad_(bad),
      taken_(taken),
      total_(good + bad),
      rare_(std::min(good, bad)),
      fewer_(std::min(taken, total_ - taken)),
      picks_(bits.isLegacy() ? taken <= 10 : fewer_ < 10) {
  if (picks_) return;
  const double share = rare_ / total_;
  const double variance = (total_ - fewer_) * (bits.isLegacy() ? taken : fewer_) * share * (1 - share) / (total_ - 1);
  const double spread = std::sqrt(variance + 0.5);
  centre_ = fewer_ * share + 0.5;
  // 2 sqrt(2 / e) and 3 - 2 sqrt(3 / e).
  width_ = 1.7155277699214135 * spread + 0.8989161620588988;
  end_ = std::min(std::min(fewer_, rare_) + 1, std::floor(centre_ + 16 * spread));
  surpriseAtMode_ = surprise(std::floor((fewer_ + 1) * (rare_ + 1) / (total_ + 2)));
}

double Hypergeometric::operator()(Source& bits) const {
  if (picks_ && bits.isLegacy()) return byLegacyPicking(bits);
  const double goodInFewer = picks_ ? byPicking(bits) : byRatio(bits);
  return fewer_ < taken_ ? good_ - goodInFewer : goodInFewer;
}

// Picks the items of the smaller part one by one, until all that are left are alike.
double Hypergeometric::byPicking(Source& bits) const {
  BoundedDraws draws(bits);
  auto good = static_cast<std::uint32_t>(good_);
  auto left = static_cast<std::uint32_t>(total_);
  for (auto picks = static_cast<int>(fewer_); picks > 0 && good > 0; --picks, --left)
    good -= good == left || draws.maskedUpTo(left - 1) < good ? 1 : 0;
  return good_ - good;
}

double Hypergeometric::byLegacyPicking(Source& bits) const {
  double rare = rare_;
  for (int pick = 0; pick < taken_ && rare > 0; ++pick) rare -= std::floor(bits.unit() + rare / (total_ - pick));
  return good_ > bad_ ? taken_ - (rare_ - rare) : rare_ - rare;
}

// Stadlober's ratio of uniforms, HRUA (1989).
double Hypergeometric::byRatio(Source& bits) const {
  while (true) {
    const double u = bits.unit();
    const double count = std::floor(centre_ + width_ * (bits.unit() - 0.5) / u);
    if (u == 0 || count < 0 || count >= end_) continue;
    const double logChance = surpriseAtMode_ - surprise(count);
    if (u * (4 - u) - 3 <= logChance || (u * (u - logChance) < 1 && 2 * std::log(u) <= logChance))
      return good_ > bad_ ? fewer_ - count : count;
  }
}

[[gnu::noinline]] double Hypergeometric::surprise(double count) const {
  return logFactorial(count) + logFactorial(rare_ - count) + logFactorial(fewer_ - count) +
         logFactorial(total_ - rare_ - fewer_ + count);
}

}  // namespace nd::kernels::random
