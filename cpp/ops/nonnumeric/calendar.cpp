#include "ops/nonnumeric/calendar.h"

#include <algorithm>

#include "core/python_text.h"
#include "runtime/error.h"
#include "runtime/thread_pool.h"

namespace nd {
namespace {

using enum TimeUnit::Base;

constexpr int kEpochYear = 1970;
constexpr int kDaySeconds = 86400;
constexpr int kSecondsIn[] = {7 * kDaySeconds, kDaySeconds, 3600, 60};  // From Week to Minute.
constexpr std::int64_t kSecondAttoseconds = 1'000'000'000'000'000'000;

[[noreturn]] void failOverflow() { fail(ErrorKind::Overflow, "a time does not fit in 64 bits in the new unit"); }

bool isSmall(Wide value) { return value > -(Wide{1} << 62) && value < (Wide{1} << 62); }

// Rounding ~a, which is -a - 1, towards zero rounds a negative a down.
template <class T>
[[gnu::always_inline]] inline T floorQuotient(T a, T positive) {
  return a < 0 ? ~(~a / positive) : a / positive;
}

// Dividing or multiplying 128 bits is done in software, and is seldom needed.
[[gnu::noinline]] Wide floorDivide(Wide a, Wide positive) {
  if (!isSmall(a) || !isSmall(positive)) return floorQuotient(a, positive);
  return floorQuotient(static_cast<std::int64_t>(a), static_cast<std::int64_t>(positive));
}

[[gnu::always_inline]] inline bool fitsInt(Wide value) { return value == static_cast<int>(value); }

[[gnu::always_inline]] inline Wide times(Wide a, int factor) {
  return fitsInt(a) ? static_cast<std::int64_t>(a) * factor : a * factor;
}

// Divides in place, rounding down, and gives the remainder.
[[gnu::always_inline]] inline int takeRemainder(Wide& value, int divisor) {
  const auto low = static_cast<unsigned>(value);
  value = fitsInt(value) ? floorQuotient(static_cast<int>(value), divisor) : floorDivide(value, divisor);
  // The low bits are enough for a difference that is known to be small.
  return static_cast<int>(low - static_cast<unsigned>(value) * divisor);
}

// An OverflowError beyond 2^125, which leaves room in 128 bits for a few more additions.
Wide checkedProduct(Wide a, Wide positive) {
  if (!(isSmall(a) && isSmall(positive)) && (a < 0 ? -a : a) > (Wide{1} << 125) / positive) failOverflow();
  return a * positive;
}

[[gnu::always_inline]] inline std::int64_t checkedTime(Wide count) {
  if (count <= kNotATime || count > INT64_MAX) failOverflow();
  return static_cast<std::int64_t>(count);
}

Wide monthsIn(TimeUnit unit) { return Wide{unit.multiple} * (unit.base == Year ? 12 : 1); }

// The calendar repeats every 400 years, so only the number of those eras needs more than 32 bits. They start on the
// first of March of the year 0, which puts each leap day at the end of a year.
constexpr int kEraMonths = 4800;
constexpr int kEraDays = 146097;
constexpr int kMonthsToEpoch = kEpochYear * 12 - 2;
constexpr int kDaysToEpoch = 719468;

unsigned daysBeforeYear(unsigned yearInEra) { return yearInEra * 365 + yearInEra / 4 - yearInEra / 100; }
// From March on, every five months have 153 days.
unsigned daysBeforeMonth(unsigned sinceMarch) { return (sinceMarch * 153 + 2) / 5; }

// Months and days are counted from January 1970.
Wide firstDayOf(Wide month) {
  Wide era = month + kMonthsToEpoch;
  const unsigned rest = takeRemainder(era, kEraMonths);
  return times(era, kEraDays) + (daysBeforeYear(rest / 12) + daysBeforeMonth(rest % 12)) - kDaysToEpoch;
}

struct CalendarDay {
  Wide month;
  int day;  // Within the month, from 0.
};

[[gnu::always_inline]] inline CalendarDay calendarDayOf(Wide day) {
  Wide era = day + kDaysToEpoch;
  const unsigned rest = takeRemainder(era, kEraDays);
  // Without the leap days so far, every year has 365 days.
  const unsigned year = (rest - rest / 1460 + rest / 36524 - rest / (kEraDays - 1)) / 365;
  const unsigned dayInYear = rest - daysBeforeYear(year);
  const unsigned month = (dayInYear * 5 + 2) / 153;
  return {times(era, kEraMonths) + (year * 12 + month) - kMonthsToEpoch,
          static_cast<int>(dayInYear - daysBeforeMonth(month))};
}

// Turns counts of one fixed length into counts of another.
class Ratio {
 public:
  Ratio(TimeUnit from, TimeUnit to)
      : over_(from.lengthIn(std::max(from.base, to.base))), under_(to.lengthIn(std::max(from.base, to.base))) {
    const Wide shared = greatestDivisor(over_, under_);
    over_ = floorDivide(over_, shared);
    under_ = floorDivide(under_, shared);
    if (isSmall(over_) && isSmall(under_)) narrowLimit_ = INT64_MAX / static_cast<std::int64_t>(over_);
  }
  Wide operator()(Wide count) const {
    if (count >= narrowLimit_ || count <= -narrowLimit_) return floorDivide(checkedProduct(count, over_), under_);
    const std::int64_t product = static_cast<std::int64_t>(count) * static_cast<std::int64_t>(over_);
    return under_ == 1 ? product : floorQuotient(product, static_cast<std::int64_t>(under_));
  }

 private:
  Wide over_;
  Wide under_;
  std::int64_t narrowLimit_ = 0;  // Counts nearer to zero need no more than 64 bits.
};

// The separator, if it is not NUL, and then a number that is not negative, with zeros in front up to a width.
void appendPart(std::string& text, char separator, Wide value, int width) {
  char digits[40];
  char* first = std::end(digits);
  for (; !isSmall(value); value /= 10) *--first = static_cast<char>('0' + value % 10);
  for (auto rest = static_cast<std::uint64_t>(value); rest > 0 || std::end(digits) - first < width; rest /= 10) {
    *--first = static_cast<char>('0' + rest % 10);
  }
  if (separator != 0) *--first = separator;
  text.append(first, std::end(digits));
}

class DateTimeParser {
 public:
  explicit DateTimeParser(std::string_view text) : text_(text), rest_(text) {}

  ParsedDateTime parse() {
    while (accept(" ")) {
    }
    const int sign = readSign();
    const Wide year = std::int64_t{sign < 0 ? -1 : 1} * number(1, 18, 0, INT64_MAX);
    const Wide month = times(year - kEpochYear, 12) + part("-", Month, 1, 12) - 1;
    const Wide first = firstDayOf(month);
    const std::int64_t dayInMonth = part("-", Day, 1, 31);
    const Wide day = first + dayInMonth - 1;
    if (dayInMonth > 28 && day >= firstDayOf(month + 1)) refuse();
    std::int64_t seconds = part("T ", Hour, 0, 23) * 3600;
    seconds += part(":", Minute, 0, 59) * 60;
    seconds += part(":", Second, 0, 59);
    const std::int64_t fraction = finest_ == Second && accept(".") ? readFraction() : 0;
    if (finest_ >= Hour && !accept("Z")) seconds -= readZone();
    if (rest_.find_first_not_of(' ') != std::string_view::npos) refuse();
    return {{finest_}, day, seconds, fraction};
  }

 private:
  [[noreturn]] void refuse() const {
    fail(ErrorKind::Value, "{} is not a date such as '2024-02-29' or '2024-02-29T12:30:05.25'", excerpt(text_));
  }

  // Takes the next character if it is one of the one or two symbols.
  bool accept(std::string_view symbols) {
    if (rest_.empty() || (rest_[0] != symbols.front() && rest_[0] != symbols.back())) return false;
    rest_.remove_prefix(1);
    return true;
  }

  int readSign() { return accept("-") ? -1 : accept("+") ? 1 : 0; }

  std::int64_t number(std::size_t fewest, std::size_t most, std::int64_t lowest, std::int64_t highest) {
    std::int64_t value = 0;
    std::size_t digits = 0;
    for (; digits < std::min(most, rest_.size()) && rest_[digits] >= '0' && rest_[digits] <= '9'; ++digits) {
      value = value * 10 + (rest_[digits] - '0');
    }
    if (digits < fewest || value < lowest || value > highest) refuse();
    rest_.remove_prefix(digits);
    return value;
  }

  // Reads a two-digit part, such as the hour, if the next coarser part was present. Otherwise gives `lowest`.
  std::int64_t part(std::string_view separators, TimeUnit::Base base, int lowest, int highest) {
    if (finest_ != (base == Day ? Month : base - 1) || !accept(separators)) return lowest;
    finest_ = base;
    return number(2, 2, lowest, highest);
  }

  std::int64_t readFraction() {
    const std::size_t before = rest_.size();
    std::int64_t fraction = number(1, 18, 0, INT64_MAX);
    std::size_t digits = before - rest_.size();
    finest_ = static_cast<TimeUnit::Base>(Second + (digits + 2) / 3);
    for (; digits < 18; ++digits) fraction *= 10;
    return fraction;
  }

  std::int64_t readZone() {
    const int sign = readSign();
    if (sign == 0) return 0;
    const std::int64_t hours = number(2, 2, 0, 23);
    return sign * (hours * 3600 + (accept(":") || !rest_.empty() ? number(2, 2, 0, 59) * 60 : 0));
  }

  std::string_view text_;
  std::string_view rest_;
  TimeUnit::Base finest_ = Year;
};

}  // namespace

void convertTimes(DType from, DType to, std::span<std::int64_t> counts) {
  const TimeUnit source = TimeUnit::of(from);
  const TimeUnit target = TimeUnit::of(to);
  if (source.base == Generic || target.base == Generic) return;
  const bool viaDays = from.type() == Type::DateTime && source.isCalendar() != target.isCalendar();
  const bool fromMonths = viaDays && source.isCalendar();
  const bool toMonths = viaDays && target.isCalendar();
  const Ratio scale(fromMonths ? TimeUnit{Day} : source, toMonths ? TimeUnit{Day} : target);
  const Wide sourceMonths = monthsIn(source);
  const Wide targetMonths = monthsIn(target);
  parallelRanges(static_cast<Index>(counts.size()), viaDays ? 40 : 10, [&](Index begin, Index end) {
    for (std::int64_t& count : counts.subspan(begin, end - begin)) {
      if (count == kNotATime) continue;
      const Wide scaled = scale(fromMonths ? firstDayOf(count * sourceMonths) : count);
      const Wide months = toMonths ? calendarDayOf(scaled).month : 0;
      count = checkedTime(!toMonths ? scaled : targetMonths == 1 ? months : floorDivide(months, targetMonths));
    }
  });
}

DateParts::DateParts(std::int64_t count, TimeUnit unit) {
  Wide day = unit.isCalendar() ? firstDayOf(count * monthsIn(unit)) : Wide{count} * unit.multiple;
  if (unit.base == Week) day *= 7;
  // Each division takes off one part of the time, from the finest, and leaves a count of the next coarser unit.
  for (int base = unit.base; base >= Hour; --base) {
    parts_[base] = takeRemainder(day, base > Second ? 1000 : base == Hour ? 24 : 60);
  }
  const CalendarDay date = calendarDayOf(day);
  year_ = date.month + Wide{kEpochYear} * 12;
  parts_[Month] = takeRemainder(year_, 12);
  parts_[Day] = date.day;
}

TimeUnit::Base DateParts::finest() const {
  int base = Attosecond;
  while (base > Year && parts_[base] == 0) --base;
  return static_cast<TimeUnit::Base>(base);
}

void DateParts::appendTo(std::string& text, TimeUnit::Base last) const {
  appendPart(text, year_ < 0 ? '-' : 0, year_ < 0 ? -year_ : year_, year_ < 0 ? 3 : 4);
  if (last >= Month) appendPart(text, '-', parts_[Month] + 1, 2);
  if (last >= Week) appendPart(text, '-', parts_[Day] + 1, 2);
  for (int base = Hour; base <= last; ++base) {
    appendPart(text, base <= Second + 1 ? "T::."[base - Hour] : 0, parts_[base], base <= Second ? 2 : 3);
  }
}

std::string formatDateTime(std::int64_t count, TimeUnit unit) {
  if (count == kNotATime) return "NaT";
  if (unit.base == Generic) return toString(count);
  std::string text;
  DateParts(count, unit).appendTo(text, unit.base);
  return text;
}

std::int64_t ParsedDateTime::countIn(TimeUnit unit) const {
  if (written.base == Generic) return kNotATime;
  if (unit.base == Generic) fail(ErrorKind::Value, "a datetime64 without a unit can hold only NaT");
  const Wide seconds = times(day, kDaySeconds) + second;
  if (unit.isCalendar()) {
    return checkedTime(floorDivide(calendarDayOf(floorDivide(seconds, kDaySeconds)).month, monthsIn(unit)));
  }
  if (unit.base == Second && unit.multiple == 1) return checkedTime(seconds);
  if (unit.base < Second) return checkedTime(floorDivide(seconds, Wide{unit.multiple} * kSecondsIn[unit.base - Week]));
  std::int64_t perSecond = 1;
  for (int base = Second; base < unit.base; ++base) perSecond *= 1000;
  const Wide count = checkedProduct(seconds, perSecond) + attosecond / (kSecondAttoseconds / perSecond);
  return checkedTime(floorDivide(count, unit.multiple));
}

bool spellsNotATime(std::string_view text) {
  return text.empty() || std::ranges::equal(text, std::string_view("nat"), {}, [](char c) { return c | 0x20; });
}

ParsedDateTime parseDateTime(std::string_view text) {
  if (spellsNotATime(text)) return {{Generic}, 0, 0, 0};
  return DateTimeParser(text).parse();
}

}  // namespace nd
