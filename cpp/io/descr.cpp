#include "io/descr.h"

#include <algorithm>
#include <set>

#include "core/python_text.h"
#include "core/utf8.h"
#include "io/type_string.h"
#include "ops/nonnumeric/text_and_records.h"
#include "runtime/error.h"

namespace nd::io {
namespace {

using Is = Literal::Is;

[[noreturn]] void failDescr(const char* fault) { fail(ErrorKind::Format, "bad header: in 'descr', {}", fault); }

// A type with the lengths of its subarray. NumPy writes it as (type, shape), and once wrote (type, metadata).
struct Subarray {
  const Literal* type;
  Shape shape = {};
  double count = 1;

  void addAxes(const Literal& lengths) {
    if (lengths.is == Is::Dict) return;
    const Literal single = {.is = Is::Tuple, .items = {{lengths.is, lengths.number}}};
    for (const std::int64_t length : readLengths(lengths.isSequence() ? lengths : single, "a field's shape")) {
      if (shape.size() == kMaxAxes) fail(ErrorKind::Format, "a field has more axes than the limit of {}", kMaxAxes);
      shape.append(checkedItemsize(static_cast<double>(length)));
      count *= static_cast<double>(length);
    }
    checkedItemsize(count);
  }

  void unwrap() {
    for (; type->is == Is::Tuple && type->items.size() == 2; type = type->items.data()) addAxes(type->items[1]);
  }
};

class DescrReader {
 public:
  explicit DescrReader(const VoidNames& names) : names_(names) {}

  FileItem read(const Literal& type, int depth) {
    if (type.is == Is::List) return readRecord(type, depth + 1);
    if (type.is != Is::String) failDescr("a type must be a string or a list of fields");
    const TypeString spelled = readTypeString(type.text);
    const std::optional<DType> dtype = spelled.dtype ? spelled.dtype : nameVoid(spelled);
    if (!dtype) {
      fail(ErrorKind::Format, "dtype {} does not say what its bytes mean: pass the option voidAs, such as '{}'",
           excerpt(type.text),
           spelled.size == 1   ? "float8_e4m3fn"
           : spelled.size == 2 ? "bfloat16"
                               : format("S{}", spelled.size));
    }
    return {*dtype, decodingFor(*dtype, spelled.order == '>')};
  }

 private:
  bool isLabelled(const TypeString& type) const {
    return labelsUsed_ < names_.labels.size() && names_.labels[labelsUsed_].itemsize() == type.size;
  }
  bool isNamedByCaller(const TypeString& type) const { return names_.voidAs && names_.voidAs->itemsize() == type.size; }

  std::optional<DType> nameVoid(const TypeString& type) {
    if (isLabelled(type)) return names_.labels[labelsUsed_++];
    if (isNamedByCaller(type)) return names_.voidAs;
    if (type.size == 2 && type.order != '|') return Type::BFloat16;
    return std::nullopt;
  }

  // The size of a field that is read as plain bytes: padding, or a void that cannot be a narrow float.
  std::optional<Index> plainBytes(const Literal& type, bool isNamed) const {
    if (type.is != Is::String) return std::nullopt;
    const TypeString spelled = readTypeString(type.text);
    const bool mayBeMore = spelled.size == 1 || spelled.size == 2 || isLabelled(spelled) || isNamedByCaller(spelled);
    const bool isPadding = !isNamed && spelled.order == '|';
    return spelled.dtype || (mayBeMore && !isPadding) ? std::nullopt : std::optional(spelled.size);
  }

  static const std::string& nameOf(const Literal& field) {
    if (!field.isSequence() || field.items.size() < 2 || field.items.size() > 3) {
      failDescr("a field must be (name, type) or (name, type, shape)");
    }
    const Literal& label = field.items[0];
    const Literal& name = label.is == Is::Tuple && label.items.size() == 2 ? label.items[1] : label;  // After a title.
    if (name.is != Is::String) failDescr("a field's name must be a string");
    return name.text;
  }

  FileItem readRecord(const Literal& list, int depth) {
    if (depth > kMaxRecordDepth)
      fail(ErrorKind::Format, "its records nest deeper than the limit of {}", kMaxRecordDepth);
    std::vector<Field> fields;
    std::set<std::string_view> names;
    ItemDecoding decoding;
    for (const Literal& field : list.items) {
      const std::string& name = nameOf(field);
      Subarray subarray = {&field.items[1]};
      if (field.items.size() == 3) subarray.addAxes(field.items[2]);
      subarray.unwrap();
      const std::optional<Index> bytes = plainBytes(*subarray.type, !name.empty());
      if (bytes) subarray.addAxes({Is::Integer, *bytes});
      FileItem item = bytes ? FileItem{Type::UInt8, {}} : read(*subarray.type, depth);
      const Index offset = decoding.width;
      decoding.width =
          checkedItemsize(static_cast<double>(offset) + subarray.count * static_cast<double>(item.dtype.itemsize()));
      if (bytes && name.empty()) continue;
      if (!names.insert(name).second) fail(ErrorKind::Format, "bad header: two fields are called {}", excerpt(name));
      fields.push_back({name, item.dtype, subarray.shape, offset});
      item.decoding.offset = offset;
      item.decoding.count *= static_cast<Index>(subarray.count);
      if (item.decoding.count > 0) decoding.fields.push_back(std::move(item.decoding));
    }
    decoding.count = decoding.fields.empty() ? 0 : 1;
    return {DType::record(std::move(fields), decoding.width), std::move(decoding)};
  }

  const VoidNames& names_;
  std::size_t labelsUsed_ = 0;
};

}  // namespace

std::vector<std::int64_t> readLengths(const Literal& tuple, const char* what) {
  std::vector<std::int64_t> lengths;
  for (const Literal& length : tuple.items) {
    if (length.is == Is::Integer && length.number >= 0) lengths.push_back(length.number);
  }
  if (!tuple.isSequence() || lengths.size() != tuple.items.size()) {
    fail(ErrorKind::Format, "bad header: {} must be a tuple of integers that are not negative", what);
  }
  return lengths;
}

FileItem readDescr(const Literal& descr, const VoidNames& names) {
  Subarray subarray = {&descr};
  subarray.unwrap();
  if (!subarray.shape.empty()) failDescr("only a field can have a shape");
  return DescrReader(names).read(*subarray.type, 0);
}

bool holdsObjects(const Literal& descr) {
  if (descr.is == Is::String) return isObjectType(descr.text);
  if (descr.is == Is::Tuple) return !descr.items.empty() && holdsObjects(descr.items[0]);
  return std::ranges::any_of(
      descr.items, [](const Literal& field) { return field.items.size() > 1 && holdsObjects(field.items[1]); });
}

bool needsLabel(DType dtype) { return dtype.isNarrow() && dtype.itemsize() != 2; }

std::string writeDescr(DType dtype, std::vector<DType>& labels) {
  if (needsLabel(dtype)) labels.push_back(dtype);
  if (dtype.type() != Type::Record) return format("'{}'", writeTypeString(dtype));
  std::string list;
  Index end = 0;
  const auto add = [&](const std::string& entry) { list += format(list.empty() ? "({})" : ", ({})", entry); };
  const auto padTo = [&](Index offset) {
    if (offset > end) add(format("'', '|V{}'", offset - end));
  };
  for (const Field& field : dtype.fields()) {
    padTo(field.offset);
    add(format(field.shape.empty() ? "{}, {}" : "{}, {}, {}", pythonRepr(decodeUtf8(field.name)),
               writeDescr(field.dtype, labels), field.shape));
    end = field.offset + field.shape.product() * field.dtype.itemsize();
  }
  padTo(dtype.itemsize());
  return format("[{}]", list);
}

}  // namespace nd::io
