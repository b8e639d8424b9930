// The exponential, logarithm, sine and cosine on vectors, for the arguments that each names. Highway's take about three
// times as long in wasm, where converting between floats and integers is slow and there is no fused multiply-add.
// Each polynomial is a Taylor series, shortened by Chebyshev economisation on the interval that it serves.
#pragma once

#include <bit>
#include <limits>
#include <numbers>

#include "kernels/simd.h"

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
  // In parts. All but the last are short enough for their multiples to be exact.
  static constexpr float kLn2[] = {0x1.62e4p-1F, 0x1.7f7d1cp-20F};
  static constexpr float kHalfPi[] = {0x1.92p+0F, 0x1.fbp-12F, 0x1.51p-22F, 0x1.0b4612p-34F};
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
  static constexpr double kLn2[] = {0x1.62e42fefa3p-1, 0x1.3de6af278ece6p-42};
  static constexpr double kHalfPi[] = {0x1.921fb544p+0, 0x1.0b4611a6p-34, 0x1.3198a2e037073p-69};
};

template <class T>
class Elementary {
 public:
  using V = Vector<T>;

  // For x whose exponential is a normal number, with a factor of 2 to spare.
  static V exp(V x) {
    const Growth growth = growthOf(x);
    return fromBits(bitsOf(growth.excess + number(1)) + growth.exponent);
  }

  static V expm1(V x) {
    const Growth growth = growthOf(x);
    const V power = fromBits(bitsOf(number(1)) + growth.exponent);
    return power * growth.excess + (power - number(1));
  }

  // These are for positive normal numbers.
  static V log(V x) {
    const Octave octave = octaveOf(x);
    return octave.number * number(Series<T>::kLn2[0]) +
           (octave.fraction + (octave.number * number(Series<T>::kLn2[1]) - octave.shortfall));
  }

  static V log2(V x) {
    const Octave octave = octaveOf(x);
    return octave.number + (octave.fraction - octave.shortfall) * number(std::numbers::log2e);
  }

  // These are for angles below 2^15 quarter turns in float32, and 2^20 in float64.
  static V sin(V x) { return hn::Xor(shiftedSine(hn::Abs(x), 0), hn::And(x, number(-0.0))); }
  static V cos(V x) { return shiftedSine(x, 1); }
  static V tan(V x) {
    const Quadrant quadrant = quadrantOf(hn::Abs(x), 0);
    const V ratio = choose(quadrant.isOdd, hn::Neg(quadrant.cosine), quadrant.sine) /
                    choose(quadrant.isOdd, quadrant.sine, quadrant.cosine);
    return hn::Xor(ratio, hn::And(x, number(-0.0)));
  }

 private:
  using Word = hwy::MakeUnsigned<T>;
  using Bits = Vector<Word>;
  static constexpr int kFractionBits = std::numeric_limits<T>::digits - 1;
  static constexpr int kTopBit = 8 * sizeof(T) - 1;
  // Adding this rounds to a whole number, and leaves that number in the lowest bits.
  static constexpr double kRounder = 1.5 * static_cast<double>(Word{1} << kFractionBits);

  static V number(double value) { return splat(Lanes<T>(), value); }
  static Bits word(Word value) { return hoisted(hn::Set(Lanes<Word>(), value)); }
  static Bits bitsOf(V x) { return hn::BitCast(Lanes<Word>(), x); }
  static V fromBits(Bits bits) { return hn::BitCast(Lanes<T>(), bits); }
  static V choose(V mask, V yes, V no) { return hn::IfVecThenElse(mask, yes, no); }

  // Even and odd terms go separately, which halves the chain of operations that wait for each other.
  template <std::size_t kFirst, std::size_t kCount>
  static V everyOtherTerm(const T (&series)[kCount], V square) {
    if constexpr (kFirst + 2 >= kCount) {
      return number(series[kFirst]);
    } else {
      return number(series[kFirst]) + square * everyOtherTerm<kFirst + 2>(series, square);
    }
  }

  template <std::size_t kCount>
  static V polynomial(const T (&series)[kCount], V x, V square) {
    return everyOtherTerm<0>(series, square) + x * everyOtherTerm<1>(series, square);
  }

  template <std::size_t kCount>
  static V lessMultiple(V x, V factor, const T (&parts)[kCount]) {
#pragma clang loop unroll(full)
    for (const T part : parts) x = x - factor * number(part);
    return x;
  }

  // exp(x) is (1 + excess) times a power of two, which adding `exponent` to a float's bits multiplies by.
  struct Growth {
    V excess;
    Bits exponent;
  };

  static Growth growthOf(V x) {
    const V rounded = x * number(std::numbers::log2e) + number(kRounder);
    const V rest = lessMultiple(x, rounded - number(kRounder), Series<T>::kLn2);
    const V square = rest * rest;
    return {rest + square * polynomial(Series<T>::kExp, rest, square), hn::ShiftLeft<kFractionBits>(bitsOf(rounded))};
  }

  // x is 2^number (1 + fraction), with the second factor within the root of 2 of 1. Its log is fraction - shortfall.
  struct Octave {
    V number;
    V fraction;
    V shortfall;
  };

  static Octave octaveOf(V x) {
    constexpr auto kLowest = std::bit_cast<Word>(std::numbers::sqrt2_v<T> / 2);
    constexpr double kBias = std::numeric_limits<T>::max_exponent - 1;
    const Bits shifted = bitsOf(x) + word(std::bit_cast<Word>(T{1}) - kLowest);
    const V biased = fromBits(hn::ShiftRight<kFractionBits>(shifted) + bitsOf(number(kRounder)));
    const V mantissa = fromBits(hn::And(shifted, word((Word{1} << kFractionBits) - 1)) + word(kLowest));
    const V fraction = mantissa - number(1);
    const V ratio = fraction / (mantissa + number(1));
    const V square = ratio * ratio;
    const V tail = square * polynomial(Series<T>::kLog, square, square * square);
    return {biased - number(kRounder + kBias), fraction, ratio * (fraction - tail)};
  }

  // What is left of an angle after its quarter turns. `isOdd` is a mask, and `sign` is set in the lower half plane.
  struct Quadrant {
    V sine;
    V cosine;
    V isOdd;
    V sign;
  };

  static Quadrant quadrantOf(V x, int extraTurns) {
    const V rounder = number(kRounder + extraTurns);
    const V rounded = x * number(2 / std::numbers::pi) + rounder;
    const V rest = lessMultiple(x, rounded - rounder, Series<T>::kHalfPi);
    const V square = rest * rest;
    const V fourth = square * square;
    return {rest + rest * square * polynomial(Series<T>::kSin, square, fourth),
            number(1) + (fourth * polynomial(Series<T>::kCos, square, fourth) - number(0.5) * square),
            fromBits(word(0) - hn::And(bitsOf(rounded), word(1))),
            hn::And(fromBits(hn::ShiftLeft<kTopBit - 1>(bitsOf(rounded))), number(-0.0))};
  }

  static V shiftedSine(V x, int quarterTurns) {
    const Quadrant quadrant = quadrantOf(x, quarterTurns);
    return hn::Xor(choose(quadrant.isOdd, quadrant.cosine, quadrant.sine), quadrant.sign);
  }
};

template <class D>
using ElementaryFor = Elementary<hn::TFromD<D>>;

}  // namespace nd::kernels
