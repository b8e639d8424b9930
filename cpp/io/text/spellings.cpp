#include "io/text/spellings.h"

#include <algorithm>
#include <span>

#include "kernels/number_parsing.h"

namespace nd::io {
namespace {

bool isDigit(char c) { return c >= '0' && c <= '9'; }
bool isLetter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }

// Takes things off the front of a text.
struct Scanner {
  std::string_view rest;

  bool take(std::string_view word) {
    if (!equalsIgnoringCase(rest.substr(0, word.size()), word)) return false;
    rest.remove_prefix(word.size());
    return true;
  }

  std::string_view takeWhile(bool (*belongs)(char)) {
    const std::string_view run = rest.substr(0, std::ranges::find_if_not(rest, belongs) - rest.begin());
    rest.remove_prefix(run.size());
    return run;
  }

  // -1 unless the next digits are that many.
  int takeNumber(std::size_t fewest, std::size_t most) {
    const std::string_view digits = takeWhile(isDigit);
    if (digits.size() < fewest || digits.size() > most) return -1;
    return static_cast<int>(kernels::parseInteger(digits).value_or(-1));
  }

  // The place, from 1, of the name that the next word is at least three letters of. If there is none, 0.
  int takeName(std::span<const std::string_view> names) {
    const std::string_view word = Scanner{rest}.takeWhile(isLetter);
    for (std::size_t i = 0; i < names.size() && word.size() >= 3; ++i) {
      if (equalsIgnoringCase(names[i].substr(0, word.size()), word) && take(word)) return static_cast<int>(i + 1);
    }
    return 0;
  }

  std::string_view takeSeparator() {
    return takeWhile([](char c) { return c == ' ' || (c >= ',' && c <= '/'); });
  }
};

// Appends the groups of thousands that follow the first. Gives kDoubtful or 0, and -1 for a group of the wrong size.
int takeGroups(Scanner& text, char decimalMark, std::string& plain) {
  static constexpr std::string_view kMarks[] = {",", ".", " ", "'", "\u00A0", "\u2009", "\u202F", "\u2019"};
  for (const std::string_view mark : kMarks) {
    if (mark[0] == decimalMark || mark[0] != text.rest[0]) continue;
    int groups = 0;
    for (; text.take(mark); ++groups) {
      const std::string_view digits = text.takeWhile(isDigit);
      if (digits.size() != 3) return -1;
      plain += digits;
    }
    if (groups > 0) return text.rest.empty() && (mark == " " || (mark == "." && groups == 3)) ? kDoubtful : 0;
  }
  return 0;
}

int traitsOfWhole(std::string_view plain) {
  constexpr Wide kLargestExact = Wide{1} << 53;
  const std::optional<Wide> value = kernels::parseInteger(plain);
  if (!value) return 0;
  return kPointNumber | kWhole | (plain.size() > 1 && plain[0] == '0' ? kLeadingZero : 0) |
         (*value > kLargestExact || *value < -kLargestExact ? kBeyondFloat64 : 0) |
         (*value > INT64_MAX || *value < INT64_MIN ? kBeyondInt64 : 0);
}

struct DatePart {
  int value = -1;
  std::size_t digits = 0;  // 0 for the name of a month.
};

DatePart takeDatePart(Scanner& text) {
  static constexpr std::string_view kMonths[] = {"january", "february", "march",     "april",   "may",      "june",
                                                 "july",    "august",   "september", "october", "november", "december"};
  if (const int month = text.takeName(kMonths)) return {month, 0};
  const std::size_t before = text.rest.size();
  const DatePart part = {text.takeNumber(1, 4), before - text.rest.size()};
  std::ignore = text.take("st") || text.take("nd") || text.take("rd") || text.take("th");
  return part;
}

// False unless the value is in the range.
bool appendPart(std::string& iso, const char* separator, int value, int lowest, int highest) {
  iso += separator;
  iso += static_cast<char>('0' + value / 10);
  iso += static_cast<char>('0' + value % 10);
  return value >= lowest && value <= highest;
}

bool appendMonth(std::string& iso, int year, int month) {
  return year >= 0 && appendPart(iso, "", year / 100, 0, 99) && appendPart(iso, "", year % 100, 0, 99) &&
         appendPart(iso, "-", month, 1, 12);
}

bool appendDate(std::string& iso, DatePart year, DatePart month, DatePart day) {
  if ((year.digits != 2 && year.digits != 4) || month.digits > 2 || day.digits == 0 || day.digits > 2) return false;
  // The rule of POSIX, and so of Python's strptime.
  if (year.digits == 2) year.value += year.value < 69 ? 2000 : 1900;
  const bool isLeap = year.value % 4 == 0 && (year.value % 100 != 0 || year.value % 400 == 0);
  const int days = month.value == 2 ? (isLeap ? 29 : 28) : 30 + (month.value + month.value / 8) % 2;
  return appendMonth(iso, year.value, month.value) && appendPart(iso, "-", day.value, 1, days);
}

bool takeDate(Scanner& text, DateOrder order, std::string& iso) {
  static constexpr std::string_view kWeekdays[] = {"monday", "tuesday",  "wednesday", "thursday",
                                                   "friday", "saturday", "sunday"};
  if (text.takeName(kWeekdays) > 0) text.takeSeparator();
  const DatePart first = takeDatePart(text);
  const std::string_view separator = text.takeSeparator();
  if (first.value < 0 || separator.size() > 2) return false;
  const DatePart second = takeDatePart(text);
  if (text.rest.empty()) {
    if (first.digits == 0 && second.digits == 4) return appendMonth(iso, second.value, first.value);
    return first.digits == 4 && separator == "-" && second.digits == 2 && appendMonth(iso, first.value, second.value);
  }
  const std::string_view nextSeparator = text.takeSeparator();
  const DatePart third = takeDatePart(text);
  if (first.digits == 0 || second.digits == 0) {
    const bool startsWithYear = order == DateOrder::YearFirst && first.digits == 2 && third.digits <= 2;
    if (!startsWithYear) order = first.digits > 0 ? DateOrder::DayFirst : DateOrder::MonthFirst;
  } else {
    const bool separatesDates = separator == "-" || separator == "/" || separator == "." || separator == ". ";
    // Such as "1.2.10".
    const bool isVersion = separator == "." && third.digits == 2 && first.digits + second.digits < 4;
    if (separator != nextSeparator || !separatesDates || isVersion) return false;
  }
  if (first.digits == 4 || order == DateOrder::YearFirst) return appendDate(iso, first, second, third);
  return order == DateOrder::DayFirst ? appendDate(iso, third, second, first) : appendDate(iso, third, first, second);
}

bool takeZone(Scanner& text, std::string& iso) {
  std::ignore = text.take("z") || text.take("utc") || text.take("gmt");
  const bool isAhead = text.take("+");
  if (!isAhead && !text.take("-")) return true;
  const bool isJoined = text.rest.size() == 4 && text.rest.find(':') == std::string_view::npos;
  const int digits = text.takeNumber(1, isJoined ? 4 : 2);
  const int minutes = isJoined ? digits % 100 : text.take(":") ? text.takeNumber(2, 2) : 0;
  return appendPart(iso, isAhead ? "+" : "-", isJoined ? digits / 100 : digits, 0, 23) &&
         appendPart(iso, ":", minutes, 0, 59);
}

bool takeTime(Scanner& text, std::string& iso) {
  int hour = text.takeNumber(1, 2);
  const int minute = text.take(":") ? text.takeNumber(2, 2) : -1;
  const bool hasSeconds = text.take(":");
  const int second = hasSeconds ? text.takeNumber(2, 2) : 0;
  const std::string_view fraction = hasSeconds && (text.take(".") || text.take(",")) ? text.takeWhile(isDigit) : "";
  std::ignore = text.take(" ") || text.take("\u202F");
  if (const bool isMorning = text.take("am"); isMorning || text.take("pm")) {
    if (hour < 1 || hour > 12) return false;
    hour = hour % 12 + (isMorning ? 0 : 12);
    text.take(" ");
  }
  if (!appendPart(iso, "T", hour, 0, 23) || !appendPart(iso, ":", minute, 0, 59) ||
      !appendPart(iso, ":", second, 0, 59)) {
    return false;
  }
  if (!fraction.empty()) iso.append(".").append(fraction);
  // Finer units than nanoseconds reach only months from 1970.
  return fraction.size() <= 9 && takeZone(text, iso);
}

int traitsOfNumber(std::string_view text, std::string& scratch) {
  const int withPoint = respellNumber(text, '.', scratch);
  const bool hasMark = std::ranges::any_of(text, [](char c) { return c == '.' || c == ','; });
  const int withComma = hasMark ? respellNumber(text, ',', scratch) : withPoint;
  if (withComma == 0) return withPoint;
  if (withPoint == 0) return withComma ^ kPointNumber ^ kCommaNumber;
  return withPoint | withComma | kCommaNumber | (hasMark ? kAmbiguous : 0);
}

// Such as "24-01-15" and "24/1/15". With points or the name of a month, custom puts a short year last.
bool mayStartWithShortYear(std::string_view date) {
  Scanner text = {date};
  const auto takeMark = [&text] { return text.take("-") || text.take("/"); };
  return text.takeNumber(2, 2) >= 0 && takeMark() && text.takeNumber(1, 2) >= 0 && takeMark() &&
         text.takeNumber(2, 2) >= 0;
}

int traitsOfDate(std::string_view text, std::string& scratch) {
  // Most dates start with a whole year, and need only one reading.
  if (Scanner{text}.takeWhile(isDigit).size() == 4) {
    return respellDate(text, DateOrder::YearFirst, scratch) ? kDayFirstDate | kMonthFirstDate | kYearFirstDate : 0;
  }
  // The day is short enough for a string to hold without allocating.
  const auto dayIn = [&](DateOrder order) { return respellDate(text, order, scratch) ? scratch.substr(0, 10) : ""; };
  const std::string byDay = dayIn(DateOrder::DayFirst);
  const std::string byMonth = dayIn(DateOrder::MonthFirst);
  const std::string byYear = dayIn(DateOrder::YearFirst);
  return (byDay.empty() ? 0 : kDayFirstDate) | (byMonth.empty() ? 0 : kMonthFirstDate) |
         (byYear.empty() ? 0 : kYearFirstDate) |
         (!byDay.empty() && !byMonth.empty() && byDay != byMonth ? kAmbiguous : 0) |
         (!byYear.empty() && byYear != byDay && mayStartWithShortYear(text) ? kShortYearFirst : 0);
}

}  // namespace

bool equalsIgnoringCase(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, [](char x, char y) { return x == y || (isLetter(x) && (x ^ y) == 0x20); });
}

std::optional<bool> parseBool(std::string_view text) {
  if (equalsIgnoringCase(text, "true")) return true;
  if (equalsIgnoringCase(text, "false")) return false;
  return std::nullopt;
}

int respellNumber(std::string_view text, char decimalMark, std::string& plain) {
  // Accountants write -12 as "(12)" or "12-".
  const bool isBracketed = text.starts_with('(') && text.ends_with(')');
  int doubt = isBracketed || text.ends_with('-') ? kDoubtful : 0;
  Scanner scanner = {doubt == 0 ? text : text.substr(0, text.size() - 1).substr(isBracketed ? 1 : 0)};
  const bool isNegative = doubt != 0 || scanner.take("-") || scanner.take("\u2212");
  plain = isNegative ? "-" : scanner.take("+") ? "+" : "";
  const std::string_view digits = scanner.takeWhile(isDigit);
  plain += digits;
  if (!scanner.rest.empty() && !digits.empty() && digits.size() <= 3 && digits[0] != '0') {
    doubt |= takeGroups(scanner, decimalMark, plain);
    if (doubt < 0) return 0;
  }
  if (scanner.rest.empty()) return digits.empty() ? 0 : traitsOfWhole(plain) | doubt;
  if (scanner.rest[0] == '.' && decimalMark != '.') return 0;
  plain.append(1, scanner.rest[0] == decimalMark ? '.' : scanner.rest[0]).append(scanner.rest.substr(1));
  return kernels::parseFloat(plain) ? kPointNumber | doubt : 0;
}

bool respellDate(std::string_view text, DateOrder order, std::string& iso) {
  iso.clear();
  Scanner scanner = {text};
  if (!takeDate(scanner, order, iso)) return false;
  if (scanner.rest.empty()) return true;
  return (scanner.take("t") || !scanner.takeSeparator().empty()) && takeTime(scanner, iso) && scanner.rest.empty();
}

int traitsOf(std::string_view text, std::string& scratch) {
  if (const int traits = traitsOfNumber(text, scratch)) return traits;
  return parseBool(text) ? kBool : traitsOfDate(text, scratch);
}

}  // namespace nd::io
