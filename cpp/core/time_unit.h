#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/dtype.h"

namespace nd {

// Holds a week in attoseconds, times any multiple.
using Wide = __int128;

inline constexpr std::int64_t kNotATime = INT64_MIN;

// The unit of a datetime or timedelta, such as 25 seconds.
struct TimeUnit {
  // From coarse to fine. After Second come its six fractions, each a thousandth of the one before.
  enum Base : std::uint8_t { Year, Month, Week, Day, Hour, Minute, Second, Attosecond = Second + 6, Generic };

  Base base;
  std::int64_t multiple = 1;

  // From "25s", "D" or "". Nothing if there is no such unit.
  static std::optional<TimeUnit> named(std::string_view name);
  static TimeUnit of(DType dtype);
  // As NumPy spells it: without a multiple of 1.
  std::string name() const;

  // Years and months have no fixed length.
  bool isCalendar() const { return base <= Month; }
  // In seconds, or in a finer base that is given. For years and months, by their mean length.
  Wide lengthIn(Base finest) const;
  // As in "5 seconds".
  std::string_view baseName() const;
};

Wide greatestDivisor(Wide a, Wide b);

// The coarsest unit that counts both exactly. Timedeltas in months and in days have none.
std::optional<TimeUnit> commonUnit(Type type, TimeUnit a, TimeUnit b);

}  // namespace nd
