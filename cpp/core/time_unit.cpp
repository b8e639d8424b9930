#include "core/time_unit.h"

#include <algorithm>
#include <utility>

#include "runtime/error.h"

namespace nd {
namespace {

struct BaseInfo {
  std::string_view code;
  std::string_view name;
  std::int32_t seconds = 1;
};

constexpr BaseInfo kBases[] = {{"Y", "years", 31556952}, {"M", "months", 2629746},  {"W", "weeks", 604800},
                               {"D", "days", 86400},     {"h", "hours", 3600},      {"m", "minutes", 60},
                               {"s", "seconds"},         {"ms", "milliseconds"},    {"us", "microseconds"},
                               {"ns", "nanoseconds"},    {"ps", "picoseconds"},     {"fs", "femtoseconds"},
                               {"as", "attoseconds"},    {"", "generic time units"}};

}  // namespace

std::optional<TimeUnit> TimeUnit::named(std::string_view name) {
  const std::string_view digits = name.substr(0, name.find_first_not_of("0123456789"));
  const BaseInfo* found = std::ranges::find(kBases, name.substr(digits.size()), &BaseInfo::code);
  if (found == std::end(kBases) || digits.size() > 10) return std::nullopt;
  TimeUnit unit = {static_cast<Base>(found - kBases), digits.empty() ? 1 : 0};
  for (const char digit : digits) unit.multiple = unit.multiple * 10 + (digit - '0');
  if (unit.multiple < 1 || unit.multiple > INT32_MAX || (unit.base == Generic && !digits.empty())) return std::nullopt;
  return unit;
}

TimeUnit TimeUnit::of(DType dtype) {
  const std::string_view name = dtype.unit();
  // Most units have no multiple, and every call on times asks for several.
  for (const BaseInfo& base : kBases) {
    if (base.code == name) return {static_cast<Base>(&base - kBases)};
  }
  return named(name).value_or(TimeUnit{Generic});
}

std::string TimeUnit::name() const { return (multiple == 1 ? "" : toString(multiple)).append(kBases[base].code); }

std::string_view TimeUnit::baseName() const { return kBases[base].name; }

Wide TimeUnit::lengthIn(Base finest) const {
  Wide length = Wide{multiple} * kBases[base].seconds;
  for (int finer = std::max(base, Second); finer < finest; ++finer) length *= 1000;
  return length;
}

Wide greatestDivisor(Wide a, Wide b) {
  while (b != 0) a = std::exchange(b, a % b);
  return a;
}

std::optional<TimeUnit> commonUnit(Type type, TimeUnit a, TimeUnit b) {
  if (a.base > b.base) std::swap(a, b);
  if (b.base == TimeUnit::Generic) return a;
  if (a.isCalendar() && !b.isCalendar()) {
    if (type == Type::TimeDelta) return std::nullopt;
    a.base = TimeUnit::Week;  // As in NumPy. It matters only for the multiple.
  }
  if (b.multiple == 1) return b;
  const Wide multiple = greatestDivisor(a.lengthIn(b.base), b.lengthIn(b.base)) / TimeUnit{b.base}.lengthIn(b.base);
  return TimeUnit{b.base, static_cast<std::int64_t>(multiple)};
}

}  // namespace nd
