// The tables for exponentials and powers in double precision. The compiler works them out in fixed point, which gives
// the same digits on every platform.
#pragma once

#include <array>
#include <cstdint>

#include "kernels/elementwise/batch.h"

namespace nd::kernels {

// A number with more digits than a double has, as a sum of two.
template <class T>
struct HighAndLow {
  T high;
  T low;
};

namespace fixed {

using Number = __int128;
inline constexpr int kPoint = 100;
inline constexpr Number kOne = Number{1} << kPoint;

// `high` has `highBits` bits after the point.
constexpr HighAndLow<double> split(Number value, int highBits) {
  const Number unit = kOne >> highBits;
  const Number high = value / unit * unit;
  return {static_cast<double>(high) / static_cast<double>(kOne),
          static_cast<double>(value - high) / static_cast<double>(kOne)};
}

// log(a / b), as 2 atanh((a - b) / (a + b)).
constexpr Number logOfRatio(int a, int b) {
  const int above = a - b;
  const int below = a + b;
  Number sum = 0;
  Number power = 2 * kOne * above / below;
  for (int n = 1; power != 0; n += 2) {
    sum += power / n;
    power = power * above / below * above / below;
  }
  return sum;
}

// For x from 0 to log 2. It is good to about 60 bits, since the product of two factors has to fit.
constexpr Number exp(Number x) {
  constexpr int kBits = 63;
  Number sum = 0;
  Number term = Number{1} << kBits;
  for (int n = 1; term != 0; ++n) {
    sum += term;
    term = (term * (x >> (kPoint - kBits)) >> kBits) / n;
  }
  return sum << (kPoint - kBits);
}

}  // namespace fixed

inline constexpr int kTableBits = 7;
inline constexpr int kTableSteps = 1 << kTableBits;
using PowerTable = std::array<HighAndLow<double>, kTableSteps>;

// The high parts of logarithms are this short, so that their multiples and sums are exact.
inline constexpr int kShortLogBits = 36;
inline constexpr HighAndLow<double> kLogOfTwo = fixed::split(fixed::logOfRatio(2, 1), kShortLogBits);

// 2^(j / 128) for j from 0 to 127.
alignas(kVectorBytes) inline constexpr PowerTable kRootsOfTwo = [] {
  const fixed::Number logOfTwo = fixed::logOfRatio(2, 1);
  PowerTable table{};
  for (int j = 0; j < kTableSteps; ++j) {
    table[j] = fixed::split(fixed::exp(logOfTwo * j / kTableSteps), FloatFormat<double>::kFractionBits);
  }
  return table;
}();

// log(128 / j) at index j mod 128, for j from 64 to 191.
alignas(kVectorBytes) inline constexpr PowerTable kLogsOfInverses = [] {
  PowerTable table{};
  for (int j = kTableSteps / 2; j < kTableSteps * 3 / 2; ++j) {
    table[j % kTableSteps] = fixed::split(fixed::logOfRatio(kTableSteps, j), kShortLogBits);
  }
  return table;
}();

// The entries that the lowest bits of each lane select.
HWY_INLINE HighAndLow<Batch<double>> lookUp(const PowerTable& table, Batch<std::uint64_t> keys) {
  const Lanes<double> lanes;
  const auto offsets = (keys & (kTableSteps - 1)).as<std::uint32_t>();
  const auto entries = [&](int lane) {
    return Batch<double>::from([&](int i) {
      return loadVector<double>(reinterpret_cast<const char*>(&table[hn::ExtractLane(offsets[i], 2 * lane)]));
    });
  };
  const Batch<double> first = entries(0);
  const Batch<double> second = entries(1);
  return {Batch<double>::from([&](int i) { return hn::InterleaveLower(lanes, first[i], second[i]); }),
          Batch<double>::from([&](int i) { return hn::InterleaveUpper(lanes, first[i], second[i]); })};
}

}  // namespace nd::kernels
