// Functors on the int64 counts of datetimes and timedeltas, for where NaT or an overflow sets them apart from integers.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "core/time_unit.h"
#include "kernels/elementwise/floor_division.h"
#include "runtime/error.h"

namespace nd::kernels::times {

using Count = std::int64_t;

inline bool hasNat(Count a, Count b) { return a == kNotATime || b == kNotATime; }

[[noreturn, gnu::noinline]] inline void failOverflow() {
  fail(ErrorKind::Overflow, "a time does not fit in 64 bits: use a coarser unit");
}

template <bool kSubtracts>
struct Sum {
  Count operator()(Count a, Count b) const {
    if (hasNat(a, b)) return kNotATime;
    Count sum = 0;
    if (__builtin_add_overflow(a, kSubtracts ? -b : b, &sum) || sum == kNotATime) failOverflow();
    return sum;
  }
};

struct Add : Sum<false> {
  static constexpr bool kFolds = true;
};
using Subtract = Sum<true>;

struct MultiplyByInteger {
  Count operator()(Count time, Count factor) const {
    if (time == kNotATime) return kNotATime;
    // The exact test is slow in wasm, so an estimate comes first.
    if (std::abs(static_cast<double>(time) * static_cast<double>(factor)) < 0x1p62) return time * factor;
    const Wide product = Wide{time} * factor;
    if (product <= kNotATime || product > INT64_MAX) failOverflow();
    return static_cast<Count>(product);
  }
};

// Cuts towards zero, also for floorDivide, as NumPy does.
struct DivideByInteger {
  Count operator()(Count time, Count divisor) const {
    return time == kNotATime || divisor == 0 ? kNotATime : time / divisor;
  }
};

// The number is a float64, which comes as its bits. A result that does not fit is NaT, as in NumPy.
template <bool kDivides>
struct ScaleByFloat {
  Count operator()(Count time, Count bits) const {
    const auto number = std::bit_cast<double>(bits);
    const double scaled = kDivides ? static_cast<double>(time) / number : static_cast<double>(time) * number;
    return time != kNotATime && std::abs(scaled) < 0x1p63 ? static_cast<Count>(scaled) : kNotATime;
  }
};

struct Ratio {
  double operator()(Count a, Count b) const {
    return hasNat(a, b) ? NAN : static_cast<double>(a) / static_cast<double>(b);
  }
};

struct FloorRatio {
  Count operator()(Count a, Count b) const { return hasNat(a, b) ? 0 : floorQuotient(a, b); }
};

struct Remainder {
  Count operator()(Count a, Count b) const { return hasNat(a, b) || b == 0 ? kNotATime : kernels::Remainder()(a, b); }
};

struct Sign {
  double operator()(Count time) const {
    return time == kNotATime ? NAN : static_cast<double>(std::clamp<Count>(time, -1, 1));
  }
};

// NaT is the lowest count, so subtracting 1 wraps it round to the highest.
inline Count rankWithNatLast(Count time) { return static_cast<Count>(static_cast<std::uint64_t>(time) - 1); }

// `maximum`, in which NaT wins, or `fmin`, in which it loses.
template <bool kLargest>
struct ExtremeWithNatLast {
  static constexpr bool kFolds = true;
  Count operator()(Count a, Count b) const { return (rankWithNatLast(a) < rankWithNatLast(b)) == kLargest ? b : a; }
};

struct Clip {
  Count operator()(Count time, Count low, Count high) const {
    return std::min(ExtremeWithNatLast<true>()(time, low), high);
  }
};

template <bool kEqual>
struct Equality {
  bool operator()(Count a, Count b) const { return ((a == b) & (a != kNotATime)) == kEqual; }
};

template <bool kOrEqual>
struct Less {
  bool operator()(Count a, Count b) const { return (a != kNotATime) & (kOrEqual ? a <= b : a < b); }
};

template <bool kForNat, bool kForOthers>
struct Classify {
  bool operator()(Count time) const { return time == kNotATime ? kForNat : kForOthers; }
};

}  // namespace nd::kernels::times
