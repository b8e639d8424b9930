#include "ops/nonnumeric/conversion.h"

#include <algorithm>
#include <cstring>

#include "core/nonnumeric_promotion.h"
#include "core/python_text.h"
#include "core/utf8.h"
#include "ops/creation/copy.h"
#include "ops/elementwise/ufunc.h"
#include "ops/elementwise/where_and_clip.h"
#include "ops/nonnumeric/calendar.h"
#include "ops/nonnumeric/text_and_records.h"
#include "runtime/error.h"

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

ParsedDateTime parseItem(const Tensor& texts, Index number) {
  return parseDateTime(encodeText(loadText(texts.dtype(), texts.data() + number * texts.itemsize())));
}

std::u32string textOf(const Tensor& items, Index number, DType to) {
  const char* item = items.data() + number * items.itemsize();
  if (items.dtype().isText()) return loadText(items.dtype(), item);
  std::u32string text = decodeUtf8(formatDateTime(loadItem<std::int64_t>(item), TimeUnit::of(items.dtype())));
  if (static_cast<Index>(text.size()) > textLength(to)) {
    fail(ErrorKind::Value, "{} is too short for the date {}", to, pythonRepr(text));
  }
  return text;
}

Tensor countsOf(const Tensor& numbers) {
  if (!numbers.dtype().isInexact()) return astype(numbers, Type::Int64);
  return where(apply<"isnan">(numbers), Tensor::scalar(kNotATime),
               astype(converted(numbers, numbers.dtype()), Type::Int64));
}

// A new tensor, so that the target is untouched if an element is refused.
Tensor convertedAside(const Tensor& source, DType to) {
  const DType from = source.dtype();
  if (from.isNumeric()) return countsOf(source).reinterpreted(to);
  if (from.isTime() && to.isTime()) {
    const Tensor counts = copy(source);
    convertTimes(from, to, counts.items<std::int64_t>());
    return counts.reinterpreted(to);
  }
  Tensor result = Tensor::empty(source.shape(), to);
  std::memset(result.data(), 0, result.size() * result.itemsize());
  if (to.type() == Type::Record) {
    for (const Field& field : to.fields()) {
      Tensor values = contiguous(fieldNamed(source, field.name));
      if (source.isLiteral()) values.makeLiteral();
      assign(fieldOf(result, field), values);
    }
    return result;
  }
  const Tensor items = contiguous(source);
  for (Index i = 0; i < items.size(); ++i) {
    char* const item = result.data() + i * to.itemsize();
    if (to.isText()) {
      storeText(to, item, textOf(items, i, to));
    } else {
      storeItem(item, parseItem(items, i).countIn(TimeUnit::of(to)));
    }
  }
  return result;
}

}  // namespace

void convertNonnumeric(const Tensor& target, const Tensor& source) {
  assign(target,
         target.dtype().isNumeric() ? source.reinterpreted(Type::Int64) : convertedAside(source, target.dtype()));
}

DType withInferredUnit(DType time, const Tensor& source) {
  if (!time.unit().empty()) return time;
  if (source.dtype().type() == time.type()) return source.dtype();
  if (!source.dtype().isText() || time.type() != Type::DateTime) return time;
  const Tensor texts = contiguous(source);
  TimeUnit unit = {TimeUnit::Generic};
  for (Index i = 0; i < texts.size(); ++i)
    unit = commonUnit(time.type(), unit, parseItem(texts, i).written).value_or(unit);
  return DType::time(time.type(), unit.name());
}

}  // namespace nd
