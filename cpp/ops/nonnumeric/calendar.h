// Datetimes and timedeltas, in the proleptic Gregorian calendar and without time zones, as in NumPy.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/time_unit.h"

namespace nd {

// Converts counts between two units of one type, rounding down. An OverflowError for one that does not fit.
void convertTimes(DType from, DType to, std::span<std::int64_t> counts);

// A datetime as its year, month, day, hour and so on.
class DateParts {
 public:
  // The count must not be NaT, nor the unit generic.
  DateParts(std::int64_t count, TimeUnit unit);

  // The coarsest unit that loses nothing.
  TimeUnit::Base finest() const;
  // In ISO 8601, down to a unit.
  void appendTo(std::string& text, TimeUnit::Base last) const;

 private:
  Wide year_;
  std::array<int, TimeUnit::Generic> parts_{};  // By unit, each from 0.
};

// In ISO 8601, as precise as the unit.
std::string formatDateTime(std::int64_t count, TimeUnit unit);

struct ParsedDateTime {
  TimeUnit written;     // The finest unit in the text. Generic for NaT.
  Wide day;             // Since 1970.
  std::int64_t second;  // Since the start of that day, in UTC, and so perhaps outside it.
  std::int64_t attosecond;

  std::int64_t countIn(TimeUnit unit) const;
};

// "NaT" in any case, or no text at all.
bool spellsNotATime(std::string_view text);

// A ValueError unless the text is ISO 8601 or NaT.
ParsedDateTime parseDateTime(std::string_view text);

}  // namespace nd
