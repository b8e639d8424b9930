#include "ops/nonnumeric/calendar.h"

#include <algorithm>

#include "core/python_text.h"
#include "runtime/error.h"

namespace nd {
namespace {

using enum TimeUnit::Base;

constexpr int kEpochYear = 1970;

[[noreturn]] void failOverflow() { fail(ErrorKind::Overflow, "a time does not fit in 64 bits in the new unit"); }

bool isSmall(Wide value) { return value > -(Wide{1} << 62) && value < (Wide{1} << 62); }

[[gnu::noinline]] Wide floorDivide(Wide a, Wide positive) {
  // Dividing 128 bits is a loop in software, and is seldom needed.
  const Wide quotient = isSmall(a) && isSmall(positive)
                            ? static_cast<std::int64_t>(a) / static_cast<std::int64_t>(positive)
                            : a / positive;
  return quotient - (quotient * positive > a ? 1 : 0);
}

// An OverflowError beyond 2^125, which leaves room in 128 bits for a few more additions.
Wide checkedProduct(Wide a, Wide positive) {
  if (!(isSmall(a) && isSmall(positive)) && (a < 0 ? -a : a) > (Wide{1} << 125) / positive) failOverflow();
  return a * positive;
}

std::int64_t checkedTime(Wide count) {
  if (count <= kNotATime || count > INT64_MAX) failOverflow();
  return static_cast<std::int64_t>(count);
}

Wide monthsIn(TimeUnit unit) { return Wide{unit.multiple} * (unit.base == Year ? 12 : 1); }

// Months and days are counted from January 1970. With years that start in March, the leap day comes last.
Wide firstDayOf(Wide month) {
  const Wide sinceMarch = month + Wide{kEpochYear} * 12 - 2;
  const Wide year = floorDivide(sinceMarch, 12);
  const Wide leapDays = floorDivide(year, 4) - floorDivide(year, 100) + floorDivide(year, 400);
  return year * 365 + leapDays + (static_cast<int>(sinceMarch - year * 12) * 153 + 2) / 5 - 719468;
}

// 400 years are 4,800 months and 146,097 days, which gives the month to within one.
Wide monthOf(Wide day) {
  Wide month = floorDivide(day * 4800, 146097) + 1;
  while (firstDayOf(month) > day) --month;
  return month;
}

// Turns counts of one fixed length into counts of another.
class Ratio {
 public:
  Ratio(TimeUnit from, TimeUnit to) : over_(from.attoseconds()), under_(to.attoseconds()) {
    const Wide shared = greatestDivisor(over_, under_);
    over_ /= shared;
    under_ /= shared;
  }
  Wide operator()(Wide count) const { return floorDivide(checkedProduct(count, over_), under_); }

 private:
  Wide over_;
  Wide under_;
};

void appendDigits(std::string& text, Wide value, std::size_t width) {
  std::string digits;
  for (; value > 0 || digits.size() < width; value /= 10) digits.insert(0, 1, static_cast<char>('0' + value % 10));
  text += digits;
}

class DateTimeParser {
 public:
  explicit DateTimeParser(std::string_view text) : text_(text), rest_(text) {}

  ParsedDateTime parse() {
    while (accept(" ")) {
    }
    const int sign = readSign();
    const Wide year = (sign < 0 ? -1 : 1) * number(1, 18, 0, INT64_MAX);
    const Wide month = (year - kEpochYear) * 12 + part("-", Month, 1, 12) - 1;
    const Wide first = firstDayOf(month);
    const Wide day = first + part("-", Day, 1, static_cast<int>(firstDayOf(month + 1) - first)) - 1;
    std::int64_t seconds = part("T ", Hour, 0, 23) * 3600;
    seconds += part(":", Minute, 0, 59) * 60;
    seconds += part(":", Second, 0, 59);
    const std::int64_t fraction = finest_ == Second && accept(".") ? readFraction() : 0;
    if (finest_ >= Hour && !accept("Z")) seconds -= readZone();
    if (rest_.find_first_not_of(' ') != std::string_view::npos) refuse();
    return {{finest_}, day, seconds * TimeUnit{Second}.attoseconds() + fraction};
  }

 private:
  [[noreturn]] void refuse() const {
    fail(ErrorKind::Value, "{} is not a date such as '2024-02-29' or '2024-02-29T12:30:05.25'", excerpt(text_));
  }

  bool accept(std::string_view symbols) {
    if (rest_.empty() || symbols.find(rest_[0]) == std::string_view::npos) return false;
    rest_.remove_prefix(1);
    return true;
  }

  int readSign() { return accept("-") ? -1 : accept("+") ? 1 : 0; }

  std::int64_t number(std::size_t fewest, std::size_t most, std::int64_t lowest, std::int64_t highest) {
    const std::string_view digits = rest_.substr(0, std::min(rest_.find_first_not_of("0123456789"), most));
    std::int64_t value = 0;
    for (const char digit : digits) value = value * 10 + (digit - '0');
    if (digits.size() < fewest || value < lowest || value > highest) refuse();
    rest_.remove_prefix(digits.size());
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
  for (std::int64_t& count : counts) {
    if (count == kNotATime) continue;
    const Wide scaled = scale(fromMonths ? firstDayOf(count * monthsIn(source)) : count);
    count = checkedTime(toMonths ? floorDivide(monthOf(scaled), monthsIn(target)) : scaled);
  }
}

std::string formatDateTime(std::int64_t count, TimeUnit unit) {
  if (count == kNotATime) return "NaT";
  if (unit.base == Generic) return toString(count);
  const Wide day = unit.isCalendar() ? firstDayOf(count * monthsIn(unit)) : Ratio(unit, {Day})(count);
  const Wide month = monthOf(day);
  const Wide year = floorDivide(month, 12) + kEpochYear;
  std::string text = year < 0 ? "-" : "";
  appendDigits(text, year < 0 ? -year : year, year < 0 ? 3 : 4);
  if (unit.base >= Month) appendDigits(text += '-', month - (year - kEpochYear) * 12 + 1, 2);
  if (unit.base >= Week) appendDigits(text += '-', day - firstDayOf(month) + 1, 2);
  Wide rest = unit.base < Hour ? 0 : Wide{count} * unit.multiple - Ratio({Day}, {unit.base})(day);
  for (int base = Hour; base <= unit.base; ++base) {
    const Wide length = Ratio({static_cast<TimeUnit::Base>(base)}, {unit.base})(1);
    if (base <= Second + 1) text += "T::."[base - Hour];
    appendDigits(text, rest / length, base <= Second ? 2 : 3);
    rest %= length;
  }
  return text;
}

std::int64_t ParsedDateTime::countIn(TimeUnit unit) const {
  if (written.base == Generic) return kNotATime;
  if (unit.base == Generic) fail(ErrorKind::Value, "a datetime64 without a unit can hold only NaT");
  // Counting in whole days or a part of one first keeps the products small.
  const TimeUnit step = {std::max(unit.base, Day)};
  const Wide steps = Ratio({Day}, step)(day) + floorDivide(attosecond, step.attoseconds());
  return checkedTime(unit.isCalendar() ? floorDivide(monthOf(steps), monthsIn(unit)) : Ratio(step, unit)(steps));
}

ParsedDateTime parseDateTime(std::string_view text) {
  const auto lower = [](char c) { return c | 0x20; };
  if (text.empty() || std::ranges::equal(text, std::string_view("nat"), {}, lower)) return {{Generic}, 0, 0};
  return DateTimeParser(text).parse();
}

}  // namespace nd
