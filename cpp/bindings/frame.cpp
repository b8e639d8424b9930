#include "bindings/frame.h"

#include <algorithm>
#include <vector>

#include "runtime/error.h"

namespace nd::bindings {
namespace {

std::vector<double> frame;

const char* describe(Tag tag) {
  switch (tag) {
    case Tag::Bool:
      return "a boolean";
    case Tag::BigInt:
      return "a bigint";
    case Tag::Complex:
      return "a complex number";
    case Tag::String:
      return "a string";
    case Tag::List:
      return "an array";
    case Tag::Tensor:
      return "a tensor";
    default:
      return "nothing";
  }
}

}  // namespace

double* reserveFrame(std::size_t words) {
  if (words > frame.size()) frame.resize(std::max(words, 2 * frame.size()));
  return frame.data();
}

std::string_view Reader::parameterName() const {
  std::string_view rest = signature_.substr(signature_.find('(') + 1);
  for (int skipped = 0; skipped < parameter_; ++skipped) rest.remove_prefix(rest.find(", ") + 2);
  if (rest.starts_with('*') || rest.starts_with('&')) rest.remove_prefix(1);
  return rest.substr(0, rest.find_first_of("=,)"));
}

void Reader::failExpecting(const char* expected) const {
  const std::string found = peek() == Tag::Number ? toString(next_[1]) : describe(peek());
  fail(ErrorKind::Type, "{} must be {}, got {}", parameterName(), expected, found);
}

double* Writer::open(Tag tag, std::size_t words) {
  double* start = reserveFrame(position_ + 1 + words) + position_;
  position_ += 1 + words;
  *start = static_cast<double>(tag);
  return start + 1;
}

}  // namespace nd::bindings
