#include "ops/creation/from_text.h"

#include <algorithm>

#include "ops/creation/copy.h"
#include "ops/nonnumeric/number_text.h"
#include "runtime/error.h"

namespace nd {
namespace {

bool isSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

std::string_view withoutLeadingSpace(std::string_view text) {
  return {std::ranges::find_if_not(text, isSpace), text.end()};
}

}  // namespace

Tensor fromstring(const std::string& text, DType dtype, std::int64_t count, const std::string& separator) {
  if (separator.empty()) fail(ErrorKind::Value, "sep must say what separates the numbers; for bytes, use frombuffer");
  if (!dtype.isNumeric()) fail(ErrorKind::Value, "only numbers can be read, not {}", dtype);
  std::string_view mark = withoutLeadingSpace(separator);
  while (!mark.empty() && isSpace(mark.back())) mark.remove_suffix(1);
  std::vector<std::string_view> fields;
  std::string_view rest = withoutLeadingSpace(text);
  while (!rest.empty() && std::ssize(fields) != count) {
    const std::size_t end = mark.empty() ? std::ranges::find_if(rest, isSpace) - rest.begin() : rest.find(mark);
    fields.push_back(rest.substr(0, end));
    rest = end == std::string_view::npos ? "" : withoutLeadingSpace(rest.substr(end + mark.size()));
  }
  if (std::ssize(fields) < count) fail(ErrorKind::Value, "count is {}, but there are {} numbers", count, fields.size());
  // A cast would take any text but the empty one for true.
  const Tensor numbers = Tensor::empty({std::ssize(fields)}, dtype == Type::Bool ? Type::Float64 : dtype);
  std::string field;
  for (Index i = 0; i < numbers.size(); ++i)
    readNumber(field.assign(fields[i]), numbers.dtype(), numbers.data() + i * numbers.itemsize());
  return converted(numbers, dtype);
}

}  // namespace nd
