#pragma once

#include <cstdint>

namespace nd {

// A parameter that NumPy takes at any size, such as the number of a diagonal or of quarter turns.
struct AnyInteger {
  AnyInteger(std::int64_t exact) : value(exact), nearest(static_cast<double>(exact)) {}

  // For a number that int64 cannot hold: a stand-in that is beyond any length, with the same sign and lowest 32 bits.
  AnyInteger(double rounded, std::uint32_t lowestBits)
      : value((rounded < 0 ? INT64_MIN / 2 : -(INT64_MIN / 2)) + lowestBits), nearest(rounded) {}

  std::int64_t value;
  double nearest;  // For messages, which must not show a stand-in.
};

}  // namespace nd
