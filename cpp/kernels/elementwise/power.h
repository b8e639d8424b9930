// Powers of integers and of real numbers.
#pragma once

#include <cmath>
#include <concepts>

#include "kernels/elementwise/elementary.h"
#include "kernels/elementwise/narrowing.h"
#include "kernels/elementwise/power_tables.h"
#include "kernels/elementwise/with_fallback.h"

namespace nd::kernels {

struct IntegerPower {
  static constexpr int kWork = 8;
  static constexpr bool kSignless = true;  // Negative exponents are refused before the loop.
  template <std::unsigned_integral T>
  T operator()(T base, T exponent) const {
    using Wide = std::common_type_t<T, unsigned>;
    Wide result = 1;
    for (Wide square = base; exponent != 0; exponent >>= 1, square *= square) {
      if ((exponent & 1) != 0) result *= square;
    }
    return static_cast<T>(result);
  }
};

// exp(y log x), with so many extra digits that a power which the dtype can hold comes out exact.
// It is used through WithFallback.
struct RealPower {
  static constexpr int kWork = 24;

  static Attempt<double> fast(Batch<double> x, Batch<double> y) {
    const auto log = preciseLog(abs(x));
    const Batch<double> shortY = leadingBits(y, kHalfBits);
    const Batch<double> product = shortY * log.high;
    const Batch<double> power = Elementary<double>::expOfSum(product, (y - shortY) * log.high + y * log.low);
    return withSign({power, hasNormalExp(product)}, x, y);
  }

  static Attempt<float> fast(Batch<float> x, Batch<float> y) {
    using Wide = Elementary<double>;
    // At these limits the power has already overflowed or underflowed in float32.
    const auto limited = [](Batch<double> log) { return max(min(log, 200), -200); };
    const Batch<double> logs[] = {limited(widenedHalf(y, 0) * Wide::log(widenedHalf(abs(x), 0))),
                                  limited(widenedHalf(y, 1) * Wide::log(widenedHalf(abs(x), 1)))};
    const Batch<double> powers[] = {Wide::exp(logs[0]), Wide::exp(logs[1])};
    const auto power = Batch<float>::from([&](int i) {
      const Batch<double>& half = powers[2 * i / kBatchVectors];
      return demoteBoth(half[2 * i % kBatchVectors], half[2 * i % kBatchVectors + 1]);
    });
    return withSign({power, power > std::numeric_limits<float>::min()}, x, y);
  }

  static auto exact(auto x, auto y) { return std::pow(x, y); }

 private:
  // The product of two doubles with this many bits is exact.
  static constexpr int kHalfBits = 26;

  HWY_INLINE static Batch<double> widenedHalf(Batch<float> x, int half) {
    return Batch<double>::from([&](int i) {
      const Vector<float> four = x[(half * kBatchVectors + i) / 2];
      return i % 2 == 0 ? hn::PromoteLowerTo(Lanes<double>(), four) : hn::PromoteUpperTo(Lanes<double>(), four);
    });
  }

  // Makes the power of x from that of |x|. A negative x needs a whole y, and an odd one keeps its sign.
  template <class T>
  HWY_INLINE static Attempt<T> withSign(Attempt<T> ofSize, Batch<T> x, Batch<T> y) {
    using Format = FloatFormat<T>;
    const Batch<T> rounded = y + Format::kRounder;
    const Batch<T> sign = x & (rounded.bits() << Format::kSignBit).template as<T>();
    const auto isReal = (x > 0) | (rounded - Format::kRounder == y);
    return {ofSize.result | sign,
            ofSize.isGood & isReal & isPositiveAndNormal(abs(x)) & (abs(y) < Format::kRounder / 3)};
  }

  // The log of a positive normal number to about 66 bits, of which the high part has kHalfBits.
  HWY_INLINE static HighAndLow<Batch<double>> preciseLog(Batch<double> x) {
    using B = Batch<double>;
    constexpr double kRounder = FloatFormat<double>::kRounder;
    const auto [exponent, mantissa] = Elementary<double>::octaveOf(x);
    // The mantissa times a short inverse is 1 + r with |r| < 0.006, and the table has the log of that inverse.
    const B rounded = 1 / mantissa + kRounder / kTableSteps;
    const B inverse = rounded - kRounder / kTableSteps;
    const auto table = lookUp(kLogsOfInverses, rounded.bits());
    // Splitting the mantissa after 20 bits makes r exact, and the square of its high part too.
    const B shortMantissa = (mantissa + kRounder * 0x1p-20) - kRounder * 0x1p-20;
    const B rHigh = shortMantissa * inverse - 1;
    const B rLow = (mantissa - shortMantissa) * inverse;
    const B r = rHigh + rLow;

    // log(1 + r) is r - r^2 / 2 + r^3 series(r). Only `small` has rounding errors.
    static constexpr double kSeries[] = {1.0 / 3, -1.0 / 4, 1.0 / 5, -1.0 / 6, 1.0 / 7, -1.0 / 8, 1.0 / 9};
    const B large = exponent * kLogOfTwo.high + table.high + rHigh;
    const B halfSquare = 0.5 * rHigh * rHigh;
    const B small =
        (exponent * kLogOfTwo.low + table.low - 0.5 * rLow * (r + rHigh)) + r * r * r * polynomial(kSeries, r);
    const B high = leadingBits(large - halfSquare + rLow + small, kHalfBits);
    return {high, large - high - halfSquare + rLow + small};
  }
};

}  // namespace nd::kernels
