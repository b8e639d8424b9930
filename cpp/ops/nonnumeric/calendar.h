// Datetimes and timedeltas, in the proleptic Gregorian calendar and without time zones, as in NumPy.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/time_unit.h"

namespace nd {

// Converts counts between two units of one type, rounding down. An OverflowError for one that does not fit.
void convertTimes(DType from, DType to, std::span<std::int64_t> counts);

// In ISO 8601, as precise as the unit.
std::string formatDateTime(std::int64_t count, TimeUnit unit);

struct ParsedDateTime {
  TimeUnit written;  // The finest unit in the text. Generic for NaT.
  Wide day;          // Since 1970.
  Wide attosecond;   // Since the start of that day, in UTC, and so perhaps outside it.

  std::int64_t countIn(TimeUnit unit) const;
};

// A ValueError unless the text is ISO 8601 or NaT.
ParsedDateTime parseDateTime(std::string_view text);

}  // namespace nd
