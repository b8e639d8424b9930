#include "ops/nonnumeric/text_and_records.h"

#include <algorithm>

#include "core/nonnumeric_promotion.h"
#include "core/python_text.h"
#include "core/utf8.h"
#include "ops/creation/copy.h"
#include "ops/nonnumeric/calendar.h"
#include "runtime/error.h"

namespace nd {
namespace {

std::string spellText(DType dtype, const char* item, bool isAlone) {
  const std::u32string text = loadText(dtype, item);
  if (!isAlone || dtype.type() == Type::Bytes) return pythonRepr(text, dtype.type() == Type::Bytes);
  return encodeText(text);
}

// Without the NULs at the end.
Index usedLength(DType dtype, const char* item) {
  Index bytes = dtype.itemsize();
  while (bytes >= 4 && loadItem<std::uint32_t>(item + bytes - 4) == 0) bytes -= 4;
  if (dtype.type() == Type::Unicode) return bytes / 4;
  while (bytes > 0 && item[bytes - 1] == 0) --bytes;
  return bytes;
}

int recordDepth(DType dtype) {
  int deepest = 0;
  for (const Field& field : dtype.fields()) deepest = std::max(deepest, recordDepth(field.dtype));
  return deepest + (dtype.type() == Type::Record ? 1 : 0);
}

}  // namespace

std::u32string loadText(DType dtype, const char* item) {
  std::u32string text(usedLength(dtype, item), 0);
  for (std::size_t i = 0; i < text.size(); ++i) text[i] = characterAt(dtype, item, static_cast<Index>(i));
  return text;
}

void loadUtf8(DType dtype, const char* item, std::string& text) {
  const Index length = usedLength(dtype, item);
  text.resize(length);
  char* const letters = text.data();
  const bool isBytes = dtype.type() == Type::Bytes;
  char32_t allBits = 0;
  for (Index i = 0; i < length; ++i) {
    const char32_t c = isBytes ? loadItem<std::uint8_t>(item + i) : loadItem<char32_t>(item + 4 * i);
    allBits |= c;
    letters[i] = static_cast<char>(c);
  }
  if (allBits >= 0x80) text = encodeText(loadText(dtype, item));
}

std::string spellTime(DType dtype, std::int64_t count, bool isAlone) {
  const TimeUnit unit = TimeUnit::of(dtype);
  if (dtype.type() == Type::DateTime || count == kNotATime) {
    return format(isAlone ? "{}" : "'{}'", formatDateTime(count, unit));
  }
  if (!isAlone) return toString(count);
  std::int64_t total = 0;
  if (__builtin_mul_overflow(count, unit.multiple, &total)) {
    return format("{} * {} {}", count, unit.multiple, unit.baseName());
  }
  return format("{} {}", total, unit.baseName());
}

std::string encodeText(std::u32string_view text) {
  std::string encoded;
  for (const char32_t c : text) appendUtf8(encoded, c <= 0x10FFFF ? c : U'\uFFFD');
  return encoded;
}

Tensor fieldOf(const Tensor& a, const Field& field) {
  Shape shape = a.shape();
  Strides strides = a.strides();
  shape.append(field.shape);
  strides.append(contiguousStrides(field.shape, field.dtype.itemsize()));
  checkedCount(shape, 1);
  return a.view(shape, strides).reinterpreted(field.dtype, a.size() == 0 ? 0 : field.offset);
}

Tensor fieldNamed(const Tensor& a, const std::string& name) {
  if (a.dtype().type() != Type::Record) fail(ErrorKind::Type, "dtype {} is not a record", a.dtype());
  if (const Field* field = findField(a.dtype(), name)) return fieldOf(a, *field);
  std::string names;
  for (const Field& field : a.dtype().fields()) names += format(names.empty() ? "{}" : ", {}", excerpt(field.name));
  fail(ErrorKind::Value, "there is no field {} among [{}]", excerpt(name), names);
}

Tensor packRecords(const Shape& shape, const std::vector<std::string>& names, const std::vector<Tensor>& columns) {
  std::vector<Field> fields;
  Index size = 0;
  for (const Tensor& column : columns) {
    if (recordDepth(column.dtype()) == kMaxRecordDepth) {
      fail(ErrorKind::Value, "the records nest deeper than the limit of {}", kMaxRecordDepth);
    }
    const Shape subarray = column.shape().slice(1, column.ndim());
    fields.push_back({names[fields.size()], column.dtype(), subarray, size});
    size = checkedLength(size + std::int64_t{subarray.product()} * column.itemsize());
  }
  const Tensor records = Tensor::empty({shape.product()}, DType::record(fields, size));
  for (std::size_t i = 0; i < fields.size(); ++i) assign(fieldOf(records, fields[i]), columns[i]);
  return records.view(shape, contiguousStrides(shape, size));
}

std::vector<std::string> spellItems(const Tensor& a, bool isAlone) {
  const Tensor items = contiguous(a);
  std::vector<std::string> texts;
  texts.reserve(a.size());
  for (Index i = 0; i < a.size(); ++i) {
    const char* item = items.data() + i * a.itemsize();
    texts.push_back(a.dtype().isTime() ? spellTime(a.dtype(), loadItem<std::int64_t>(item), isAlone)
                                       : spellText(a.dtype(), item, isAlone));
  }
  return texts;
}

}  // namespace nd
