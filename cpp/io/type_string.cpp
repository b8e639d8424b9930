#include "io/type_string.h"

#include <algorithm>

#include "core/dtype_names.h"
#include "core/python_text.h"
#include "runtime/error.h"
#include "runtime/storage.h"

namespace nd::io {
namespace {

void refuseUnsupported(std::string_view code) {
  if (isObjectType(code)) {
    fail(ErrorKind::Format,
         "it holds pickled Python objects, which have no dtype. To read them as data, with nothing run, use "
         "loadObject, or load the member of an .npz with the option allowPickle");
  }
  const bool isReal = code == "g" || code == "f12" || code == "f16";
  if (isReal || code == "G" || code == "c24" || code == "c32") {
    fail(ErrorKind::Format,
         "it holds long doubles, whose format depends on the machine. In Python, save a.astype('{}') instead",
         isReal ? "float64" : "complex128");
  }
}

// The number after the letter.
std::optional<double> countOf(std::string_view code) {
  if (code.size() < 2 || code.find_first_not_of("0123456789", 1) != std::string_view::npos) return std::nullopt;
  double count = 0;
  for (const char digit : code.substr(1)) count = count * 10 + (digit - '0');
  return count;
}

std::optional<DType> dtypeOf(std::string_view code) {
  // ml_dtypes gives float8_e5m2 this code, which NumPy itself cannot read back.
  if (code == "f1") return Type::Float8E5M2;
  if (const std::optional<double> count = countOf(code)) {
    if (code[0] == 'U') return DType::text(Type::Unicode, checkedItemsize(*count * 4) / 4);
    if (code[0] == 'S' || code[0] == 'a') return DType::text(Type::Bytes, checkedItemsize(*count));
  }
  try {
    return findDType(code);
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

Index checkedItemsize(double bytes) {
  if (bytes > kMaxStorageBytes) fail(ErrorKind::Format, "its items are too large: the limit for a tensor is 2 GiB");
  return static_cast<Index>(bytes);
}

bool isObjectType(std::string_view text) {
  const std::string_view code = text.substr(text.find_first_of("<>|=") == 0 ? 1 : 0);
  return code.starts_with('O') || code == "object";
}

TypeString readTypeString(std::string_view text) {
  const bool hasOrder = text.find_first_of("<>|=") == 0;
  const char order = !hasOrder ? '|' : text[0] == '=' ? '<' : text[0];
  const std::string_view code = text.substr(hasOrder ? 1 : 0);
  refuseUnsupported(code);
  if (const std::optional<double> count = countOf(code); count && code[0] == 'V') {
    return {order, std::nullopt, checkedItemsize(*count)};
  }
  const std::optional<DType> dtype = dtypeOf(code);
  if (!dtype) fail(ErrorKind::Format, "bad header: unknown dtype {}", excerpt(text));
  return {order, dtype, dtype->itemsize()};
}

std::string writeTypeString(DType dtype) {
  if (dtype.isText()) return format("{}{}", dtype.type() == Type::Unicode ? "<" : "|", dtype);
  if (dtype.isTime()) {
    return format(dtype.unit().empty() ? "<{}8" : "<{}8[{}]", dtype.type() == Type::DateTime ? "M" : "m", dtype.unit());
  }
  if (!isNumpys(dtype)) return format("<V{}", dtype.itemsize());
  return format("{}{}{}", dtype.itemsize() == 1 ? "|" : "<", std::string(1, letterOf(dtype.kind())), dtype.itemsize());
}

}  // namespace nd::io
