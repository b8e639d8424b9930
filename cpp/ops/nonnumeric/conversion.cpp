#include "ops/nonnumeric/conversion.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "core/nonnumeric_promotion.h"
#include "core/python_text.h"
#include "ops/common/scalars.h"
#include "ops/creation/copy.h"
#include "ops/creation/filling.h"
#include "ops/elementwise/ufunc.h"
#include "ops/elementwise/where_and_clip.h"
#include "ops/nonnumeric/calendar.h"
#include "ops/nonnumeric/number_text.h"
#include "ops/nonnumeric/text_and_records.h"
#include "runtime/error.h"
#include "runtime/thread_pool.h"

namespace nd {
namespace {

// Cuts the text to the item's length, as NumPy does.
void storeText(DType dtype, char* item, std::u32string_view text) {
  for (Index i = 0; i < std::min(textLength(dtype), static_cast<Index>(text.size())); ++i) {
    if (dtype.type() == Type::Bytes && text[i] > 0xFF) {
      fail(ErrorKind::Value, "{} has a character that is no byte, and so does not fit {}", excerpt(encodeText(text)),
           dtype);
    }
    std::memcpy(item + i * characterSize(dtype), &text[i], characterSize(dtype));
  }
}

void storeAscii(DType dtype, char* item, std::string_view text) {
  const Index step = characterSize(dtype);
  for (const char c : text.substr(0, textLength(dtype))) *std::exchange(item, item + step) = c;
}

// Calls `visit` with the address of each item, in C order.
void forEachItem(const Tensor& source, FunctionRef<void(const char*)> visit) {
  // It stays on one thread, so that the element that an error names is always the first.
  constexpr double kWorkPerItem = 200;
  notedWork() += kWorkPerItem * static_cast<double>(source.size());
  const Tensor items = contiguous(source);
  for (Index i = 0, count = items.size(); i < count; ++i) visit(items.data() + i * items.itemsize());
}

// A new tensor, whose items are all zero bytes until `convert` writes them.
Tensor mapItems(const Tensor& source, DType to, FunctionRef<void(const char* item, char* target)> convert) {
  Tensor result = Tensor::empty(source.shape(), to);
  std::memset(result.data(), 0, result.size() * result.itemsize());
  char* target = result.data();
  forEachItem(source, [&](const char* item) { convert(item, std::exchange(target, target + to.itemsize())); });
  return result;
}

const std::string& spellElement(const Tensor& numbers, const char* item, std::string& text) {
  spellNumber(numbers.dtype(), item, text);
  // A whole JavaScript number stands for a Python int, which has no ".0".
  const bool mayBeInt = numbers.isLiteral() && numbers.dtype() == Type::Float64 && numbers.weak() != Weak::Float;
  if (mayBeInt && isSafeInteger(loadItem<double>(item))) text.resize(text.size() - 2);
  return text;
}

Tensor convertedToText(const Tensor& source, DType to) {
  const DType from = source.dtype();
  const TimeUnit unit = TimeUnit::of(from);
  std::string text;
  return mapItems(source, to, [&](const char* item, char* target) {
    if (from.isText()) return storeText(to, target, loadText(from, item));
    if (from.isNumeric()) return storeAscii(to, target, spellElement(source, item, text));
    const auto count = loadItem<std::int64_t>(item);
    if (from.type() == Type::TimeDelta) return storeAscii(to, target, spellTime(from, count, true));
    text = formatDateTime(count, unit);
    if (std::ssize(text) > textLength(to)) fail(ErrorKind::Value, "{} is too short for the date '{}'", to, text);
    storeAscii(to, target, text);
  });
}

Tensor convertedFromText(const Tensor& texts, DType to) {
  const TimeUnit unit = TimeUnit::of(to);
  std::string text;
  return mapItems(texts, to, [&](const char* item, char* target) {
    loadUtf8(texts.dtype(), item, text);
    if (to.type() == Type::DateTime) return storeItem(target, parseDateTime(text).countIn(unit));
    if (to.isTime() && spellsNotATime(text)) return storeItem(target, kNotATime);
    readNumber(text, to.isTime() ? Type::Int64 : to, target);
  });
}

Tensor countsOf(const Tensor& numbers) {
  if (!numbers.dtype().isInexact()) return astype(numbers, Type::Int64);
  // NumPy cuts the floats of an array, and refuses Python's own.
  if (numbers.isLiteral() && numbers.dtype() == Type::Float64) {
    for (const double value : numbers.items<double>()) {
      if (value != std::trunc(value) && !std::isnan(value)) {
        fail(ErrorKind::Value, "a time is a whole number of units, got {}: use a finer unit", value);
      }
    }
  }
  return where(apply<"isnan">(numbers), Tensor::scalar(kNotATime),
               astype(converted(numbers, numbers.dtype()), Type::Int64));
}

// As in NumPy, JavaScript's numbers get just the room that they need, and a tensor's that of their whole dtype.
Index lengthAsText(const Tensor& source) {
  if (!source.isLiteral() || !source.dtype().isNumeric()) return spelledLength(source.dtype());
  std::size_t longest = 1;
  std::string text;
  forEachItem(source, [&](const char* item) { longest = std::max(longest, spellElement(source, item, text).size()); });
  return static_cast<Index>(longest);
}

}  // namespace

Tensor convertedNonnumeric(const Tensor& source, DType to) {
  const DType from = source.dtype();
  if (to.isText()) return convertedToText(source, to);
  if (from.isText()) return convertedFromText(source, to);
  if (from.isNumeric()) return countsOf(source).reinterpreted(to);
  if (to.isNumeric()) return astype(source.reinterpreted(Type::Int64), to);
  if (to.isTime()) {
    const Tensor counts = copy(source);
    if (from.type() == to.type()) convertTimes(from, to, counts.items<std::int64_t>());
    return counts.reinterpreted(to);
  }
  Tensor result = zeros(source.shape(), to);
  for (const Field& field : to.fields()) {
    Tensor values = contiguous(fieldNamed(source, field.name));
    if (source.isLiteral()) values.makeLiteral();
    assign(fieldOf(result, field), values);
  }
  return result;
}

DType completedType(DType dtype, const Tensor& source) {
  const DType from = source.dtype();
  if (from.type() == Type::Record) return dtype;
  if (dtype.isText() && dtype.itemsize() == 0) return DType::text(dtype.type(), lengthAsText(source));
  if (!dtype.isTime() || !dtype.unit().empty()) return dtype;
  if (from.isTime()) return DType::time(dtype.type(), from.unit());
  return from.isText() && dtype.type() == Type::DateTime ? typeOfDates(source) : dtype;
}

DType typeOfDates(const Tensor& texts) {
  std::optional<TimeUnit::Base> finest;
  std::string text;
  forEachItem(texts, [&](const char* item) {
    loadUtf8(texts.dtype(), item, text);
    const TimeUnit::Base written = parseDateTime(text).written.base;
    if (written != TimeUnit::Generic) finest = std::max(finest.value_or(written), written);
  });
  return DType::time(Type::DateTime, TimeUnit{finest.value_or(TimeUnit::Generic)}.name());
}

DType typeBeside(const Tensor& operand, DType other) {
  return other.type() == Type::DateTime && operand.dtype().isText() ? typeOfDates(operand) : operand.dtype();
}

Tensor datetimeAsString(const Tensor& dates, const std::optional<std::string>& unit, const std::string& timezone,
                        Casting casting) {
  using enum TimeUnit::Base;
  if (dates.dtype().type() != Type::DateTime) fail(ErrorKind::Type, "expected datetimes, got {}", dates.dtype());
  if (timezone != "naive" && timezone != "UTC") {
    fail(ErrorKind::Value, "timezone must be 'naive' or 'UTC', got {}", excerpt(timezone));
  }
  const TimeUnit own = TimeUnit::of(dates.dtype());
  const bool isAuto = unit == "auto";
  const DType shownType = unit && !isAuto ? DType::time(Type::DateTime, *unit) : dates.dtype();
  const TimeUnit shown = TimeUnit::of(shownType);
  if (unit && !isAuto && shown.multiple != 1) fail(ErrorKind::Type, "unit cannot have a multiple, got '{}'", *unit);

  std::string text;
  constexpr Index kAutoLength = 62;
  const DType to = DType::text(Type::Unicode, isAuto ? kAutoLength : spelledLength(shownType));
  const Tensor texts = mapItems(dates, to, [&](const char* item, char* target) {
    const auto count = loadItem<std::int64_t>(item);
    if (count == kNotATime) return storeAscii(to, target, text = "NaT");
    if (own.base == Generic || shown.base == Generic) fail(ErrorKind::Value, "a date other than NaT needs a unit");
    const DateParts parts(count, own);
    const TimeUnit::Base needed = parts.finest();
    const TimeUnit::Base last = !isAuto ? shown.base : needed == Hour ? Minute : std::max(needed, Day);
    if (casting < Casting::SameKind && needed > (last == Week ? Day : last)) {
      fail(ErrorKind::Type, "{} cannot safely be cut to {}", formatDateTime(count, own), shown.baseName());
    }
    text.clear();
    parts.appendTo(text, last);
    if (last >= Hour && timezone == "UTC") text += 'Z';
    storeAscii(to, target, text);
  });
  return dates.ndim() > 0 ? texts : astype(texts, DType::text(Type::Unicode, std::ssize(text)));
}

}  // namespace nd
