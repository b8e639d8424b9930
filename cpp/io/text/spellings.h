// Values as people and spreadsheets spell them in a table. The text has no space round it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace nd::io {

// What a cell can be read as, and what else bears on the dtype of its column. As in js/io/text/traits.ts.
enum Trait : std::uint16_t {
  kBool = 1 << 0,
  kPointNumber = 1 << 1,  // With a decimal point, and perhaps commas between thousands.
  kCommaNumber = 1 << 2,  // The other way round.
  kDayFirstDate = 1 << 3,
  kMonthFirstDate = 1 << 4,
  kYearFirstDate = 1 << 5,
  kWhole = 1 << 6,
  kDoubtful = 1 << 7,   // A number only beside plainer ones, such as "(12)", "555 123 456" or "192.168.100.200".
  kMissing = 1 << 8,    // Such a cell also has all the traits above, so that it rules nothing out.
  kAmbiguous = 1 << 9,  // Two readings fit and give different values.
  kLeadingZero = 1 << 10,
  kBeyondFloat64 = 1 << 11,
  kBeyondInt64 = 1 << 12,
  kShortYearFirst = 1 << 13,  // It may well start with a year of two digits, such as "24-01-15".
};

// What comes first in a date whose spelling leaves that open.
enum class DateOrder : std::uint8_t { DayFirst, MonthFirst, YearFirst };

// `scratch` only saves allocations.
int traitsOf(std::string_view text, std::string& scratch);

// In ASCII letters of either case.
bool equalsIgnoringCase(std::string_view a, std::string_view b);

std::optional<bool> parseBool(std::string_view text);

// Spells a number for `parseFloat`, and gives traits of it, among them kPointNumber. 0 if it is no number.
int respellNumber(std::string_view text, char decimalMark, std::string& plain);

// Spells a date, perhaps with a time, for `parseDateTime`. False if it is none, or if no such day exists.
bool respellDate(std::string_view text, DateOrder order, std::string& iso);

}  // namespace nd::io
