// The exponential, the logarithm, and the circular functions and their inverses, on batches. Each is good only for the
// arguments that its comment names. Highway's take several times as long in wasm, where converting between floats and
// integers is slow and there is no fused multiply-add.
// Each polynomial is a Taylor series, shortened by Chebyshev economisation on the interval that it serves.
#pragma once

#include <bit>
#include <numbers>

#include "kernels/elementwise/batch.h"
#include "kernels/elementwise/power_tables.h"

namespace nd::kernels {

template <class T>
struct Series;

template <>
struct Series<float> {
  // (exp(r) - 1 - r) / r^2
  static constexpr float kExp[] = {0.5F, 0.16666576F, 0.041666463F, 0.008363198F, 0.0013933677F};
  // (2 atanh(s) - 2 s) / s^3, in s^2
  static constexpr float kLog[] = {0.66666687F, 0.3998874F, 0.29581448F};
  // (sin(r) - r) / r^3 and (cos(r) - 1 + r^2 / 2) / r^4, in r^2
  static constexpr float kSin[] = {-0.16666664F, 0.008332733F, -0.00019584625F};
  static constexpr float kCos[] = {0.041666664F, -0.0013888287F, 2.4544659e-05F};
  // (asin(r) - r) / r^3 and (atan(r) - r) / r^3, in r^2, for r up to 1/2
  static constexpr float kAsin[] = {0.16666666F, 0.07500099F, 0.04459803F, 0.031116156F, 0.01707786F, 0.033805747F};
  static constexpr float kAtan[] = {-0.33333325F, 0.19998263F, -0.1422822F, 0.10429166F, -0.055944838F};
  // Constants as sums of parts. All parts but the last are short enough for their multiples to be exact.
  static constexpr float kLn2[] = {0x1.62e4p-1F, 0x1.7f7d1cp-20F};
  static constexpr float kHalfPi[] = {0x1.92p+0F, 0x1.fbp-12F, 0x1.51p-22F, 0x1.0b4612p-34F};
  static constexpr float kQuarterPi[] = {0x1.921fbp-1F, 0x1.5110b4p-23F};
};

template <>
struct Series<double> {
  static constexpr double kExp[] = {0.5,
                                    0.1666666666666667,
                                    0.04166666666666668,
                                    0.008333333333326119,
                                    0.0013888888888879054,
                                    0.0001984126987487566,
                                    2.4801587336499025e-05,
                                    2.7557255330683724e-06,
                                    2.755726321849137e-07,
                                    2.5105245845597674e-08,
                                    2.0918160101597146e-09};
  static constexpr double kLog[] = {0.666666666666667,  0.3999999999989874,  0.2857142862629399, 0.22222211086412544,
                                    0.1818289243984102, 0.15331617152084198, 0.14617681693024873};
  static constexpr double kSin[] = {-0.16666666666666666,   0.008333333333330788,    -0.00019841269836517114,
                                    2.7557315978042365e-06, -2.5051106051733098e-08, 1.5916282380044604e-10};
  static constexpr double kCos[] = {0.041666666666666664,   -0.0013888888888887298, 2.4801587298614545e-05,
                                    -2.755731719379758e-07, 2.0876130124957697e-09, -1.1381476530057819e-11};
  static constexpr double kAsin[] = {
      0.16666666666666669,  0.0749999999999834,    0.04464285714653523,  0.03038194412500875, 0.022372173467043486,
      0.017352380709839098, 0.01397138708310213,   0.011477517005507167, 0.01033337215296726, 0.00541318448371551,
      0.017518833979538666, -0.015032162599250309, 0.02887836274645239};
  static constexpr double kAtan[] = {-0.33333333333333326, 0.19999999999991946,   -0.14285714284161036,
                                     0.11111110993533425,  -0.09090904478307565,  0.07692200457455081,
                                     -0.06665076103480587, 0.05866669818860963,   -0.051583442406897405,
                                     0.04286039309906242,  -0.028994854377041364, 0.011182897447526909};
  static constexpr double kLn2[] = {0x1.62e42fefa3p-1, 0x1.3de6af278ece6p-42};
  static constexpr double kHalfPi[] = {0x1.921fb544p+0, 0x1.0b4611a6p-34, 0x1.3198a2e037073p-69};
  static constexpr double kQuarterPi[] = {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55};
};

template <class T>
class Elementary {
 public:
  using B = Batch<T>;

  // These are for x whose exponential is a normal number, with a factor of 2 to spare.
  HWY_INLINE static B exp(B x) {
    if constexpr (kHasTable) {
      return expOfSum(x);
    } else {
      const Growth growth = growthOf(x);
      return timesPowerOfTwo(growth.excess + 1, growth.exponent);
    }
  }

  HWY_INLINE static B exp2(B x) {
    constexpr double kRounder = Format::kRounder / (kHasTable ? kTableSteps : 1);
    const B rounded = x + kRounder;
    const B fraction = x - (rounded - kRounder);
    const B rest = fraction * std::numbers::ln2;
    if constexpr (kHasTable) {
      return expFromTable(rounded.bits(), rest);
    } else {
      // The first term is split, so that most of it is exact.
      const B smallTerms = fraction * (std::numbers::ln2 - 0.5) + rest * rest * polynomial(Series<T>::kExp, rest);
      return timesPowerOfTwo(fraction * 0.5 + smallTerms + 1, rounded.bits());
    }
  }

  HWY_INLINE static B expm1(B x) {
    const Growth growth = growthOf(x);
    const B power = timesPowerOfTwo(1, growth.exponent);
    return power * growth.excess + (power - 1);
  }

  // exp(x + correction) to 0.51 ulp, for a correction below 2^-12 that the rounded sum would lose.
  template <class... Correction>
  HWY_INLINE static B expOfSum(B x, Correction... correction)
    requires(sizeof(T) == 8)
  {
    constexpr double kStep[] = {kLogOfTwo.high / kTableSteps, kLogOfTwo.low / kTableSteps};
    const B rounded = x * (std::numbers::log2e * kTableSteps) + Format::kRounder;
    return expFromTable(rounded.bits(), (lessMultiple(x, rounded - Format::kRounder, kStep) + ... + correction));
  }

  // x is 2^exponent times a mantissa between the square roots of 1/2 and 2.
  struct Octave {
    B exponent;
    B mantissa;
  };

  // These are for positive normal numbers.
  HWY_INLINE static Octave octaveOf(B x) {
    constexpr auto kLowest = std::bit_cast<Word>(std::numbers::sqrt2_v<T> / 2);
    const Bits shifted = x.bits() + (std::bit_cast<Word>(T{1}) - kLowest);
    const B biased = fromBits((shifted >> Format::kFractionBits) + B(Format::kRounder).bits());
    return {biased - (Format::kRounder + Format::kBias), fromBits((shifted & Format::kFractionMask) + kLowest)};
  }

  HWY_INLINE static B log(B x) {
    const auto [exponent, mantissa] = octaveOf(x);
    return exponent * Series<T>::kLn2[0] + ((mantissa - 1) + (exponent * Series<T>::kLn2[1] - logShortfall(mantissa)));
  }

  HWY_INLINE static B log2(B x) {
    const auto [exponent, mantissa] = octaveOf(x);
    return exponent + ((mantissa - 1) - logShortfall(mantissa)) * std::numbers::log2e;
  }

  // For finite x above -1. A zero may lose its sign.
  HWY_INLINE static B log1p(B x) {
    const B sum = x + 1;
    // The second term makes up for the rounding of the sum.
    return log(sum) + (x - (sum - 1)) / sum;
  }

  // These are for angles below 2^15 quarter turns in float32, and 2^20 in float64.
  HWY_INLINE static B sin(B x) { return shiftedSine(abs(x), 0) ^ signOf(x); }
  HWY_INLINE static B cos(B x) { return shiftedSine(x, 1); }
  HWY_INLINE static B tan(B x) {
    const Quadrant quadrant = quadrantOf(abs(x), 0);
    const B ratio = choose(quadrant.isOdd, -quadrant.cosine, quadrant.sine) /
                    choose(quadrant.isOdd, quadrant.sine, quadrant.cosine);
    return ratio ^ signOf(x);
  }

  // These are for x from -1 to 1. Beyond 1/2 they use acos(x) = 2 asin(sqrt((1 - x) / 2)).
  HWY_INLINE static B asin(B x) {
    const B size = abs(x);
    const Bits isLarge = size > 0.5;
    const Arc arc = arcOf(size, isLarge);
    const B factor = choose(isLarge, B(-2), B(1));
    return plusEighthTurns({factor * arc.high, factor * arc.low}, onlyWhere(isLarge, B(2))) | signOf(x);
  }

  HWY_INLINE static B acos(B x) {
    const B size = abs(x);
    const Bits isLarge = size > 0.5;
    const Arc arc = arcOf(size, isLarge);
    const B factor = choose(isLarge, B(2), B(-1)) ^ signOf(x);
    return plusEighthTurns({factor * arc.high, factor * arc.low}, 2 - onlyWhere(isLarge, 2 | signOf(x)));
  }

  // These are for arguments that are not both zero, and whose sum does not overflow.
  HWY_INLINE static B atan(B x) {
    const Direction direction = directionOf(abs(x), 1);
    return angleOf(direction) | signOf(x);
  }

  HWY_INLINE static B atan2(B y, B x) {
    const Direction direction = directionOf(abs(y), abs(x));
    const Bits isLeft = x < 0;
    const B flip = onlyWhere(isLeft, B(-0.0));
    return angleOf({(direction.eighthTurns ^ flip) + onlyWhere(isLeft, B(4)), direction.tangent ^ flip}) | signOf(y);
  }

 private:
  using Format = FloatFormat<T>;
  using Word = Format::Word;
  using Bits = B::Bits;
  // With two lanes to a vector, a table and a short series are quicker than a long series.
  static constexpr bool kHasTable = sizeof(T) == 8;

  HWY_INLINE static B fromBits(Bits bits) { return bits.template as<T>(); }

  // The exponent is in the lowest bits, and the others do not matter.
  HWY_INLINE static B timesPowerOfTwo(B x, Bits exponent) {
    return fromBits(x.bits() + (exponent << Format::kFractionBits));
  }

  template <std::size_t kCount>
  HWY_INLINE static B lessMultiple(B x, B factor, const T (&parts)[kCount]) {
#pragma clang loop unroll(full)
    for (const T part : parts) x = x - factor * part;
    return x;
  }

  // 2^(steps / 128) exp(rest), for a rest of at most about half a step.
  HWY_INLINE static B expFromTable(Bits steps, B rest) {
    const auto [high, low] = lookUp(kRootsOfTwo, steps);
    const B square = rest * rest;
    const B excess = rest + square * ((0.5 + rest * (1.0 / 6)) + square * (1.0 / 24 + rest * (1.0 / 120)));
    return timesPowerOfTwo(high + (low + high * excess), steps >> kTableBits);
  }

  // exp(x) is (1 + excess) 2^exponent.
  struct Growth {
    B excess;
    Bits exponent;
  };

  HWY_INLINE static Growth growthOf(B x) {
    const B rounded = x * std::numbers::log2e + Format::kRounder;
    const B rest = lessMultiple(x, rounded - Format::kRounder, Series<T>::kLn2);
    return {rest + rest * rest * polynomial(Series<T>::kExp, rest), rounded.bits()};
  }

  // How far the log of a mantissa is below mantissa - 1.
  HWY_INLINE static B logShortfall(B mantissa) {
    const B fraction = mantissa - 1;
    const B ratio = fraction / (mantissa + 1);
    const B square = ratio * ratio;
    return ratio * (fraction - square * polynomial(Series<T>::kLog, square));
  }

  // The sine and cosine of what is left of an angle after its whole quarter turns. `isOdd` says whether their count is
  // odd, and `sign` is a sign bit that is set in the lower half plane.
  struct Quadrant {
    B sine;
    B cosine;
    Bits isOdd;
    B sign;
  };

  HWY_INLINE static Quadrant quadrantOf(B x, int extraTurns) {
    const B rounder = Format::kRounder + extraTurns;
    const B rounded = x * (2 / std::numbers::pi) + rounder;
    const B rest = lessMultiple(x, rounded - rounder, Series<T>::kHalfPi);
    const B square = rest * rest;
    return {rest + rest * square * polynomial(Series<T>::kSin, square),
            1 + (square * square * polynomial(Series<T>::kCos, square) - 0.5 * square), 0 - (rounded.bits() & 1),
            signOf(fromBits(rounded.bits() << (Format::kSignBit - 1)))};
  }

  HWY_INLINE static B shiftedSine(B x, int quarterTurns) {
    const Quadrant quadrant = quadrantOf(x, quarterTurns);
    return choose(quadrant.isOdd, quadrant.cosine, quadrant.sine) ^ quadrant.sign;
  }

  // A small angle, as the first term of its series and the sum of the others.
  using Arc = HighAndLow<B>;

  HWY_INLINE static B plusEighthTurns(Arc arc, B count) {
    return count * Series<T>::kQuarterPi[0] + (arc.high + (arc.low + count * Series<T>::kQuarterPi[1]));
  }

  // asin(size), or half of acos(size) where it is large.
  HWY_INLINE static Arc arcOf(B size, Bits isLarge) {
    const B square = choose(isLarge, 0.5 - 0.5 * size, size * size);
    const B sine = choose(isLarge, sqrt(square), size);
    return {sine, sine * square * polynomial(Series<T>::kAsin, square)};
  }

  // An angle as whole eighths of a turn, and the tangent of the remainder, which is at most 1/2.
  struct Direction {
    B eighthTurns;
    B tangent;
  };

  // For a point in the first quadrant.
  HWY_INLINE static Direction directionOf(B y, B x) {
    const B small = min(x, y);
    const B large = max(x, y);
    const Bits isNearDiagonal = small + small > large;
    const Bits isSteep = y > x;
    const B tangent = (small - onlyWhere(isNearDiagonal, large)) / (large + onlyWhere(isNearDiagonal, small));
    return {choose(isNearDiagonal, B(1), onlyWhere(isSteep, B(2))), tangent ^ onlyWhere(isSteep, B(-0.0))};
  }

  HWY_INLINE static B angleOf(Direction direction) {
    const B tangent = direction.tangent;
    const B square = tangent * tangent;
    return plusEighthTurns({tangent, tangent * square * polynomial(Series<T>::kAtan, square)}, direction.eighthTurns);
  }
};

template <class B>
using ElementaryFor = Elementary<typename B::Item>;

}  // namespace nd::kernels
