#include "runtime/error.h"

#include <array>
#include <cmath>
#include <cstdio>

namespace nd {

std::string toString(double value) {
  if (std::isnan(value)) return "NaN";
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.16g", value);
  return text.data();
}

std::string formatList(const char* pattern, std::initializer_list<FormatArgument> arguments) {
  std::string text;
  std::string_view rest = pattern;
  for (const FormatArgument& argument : arguments) {
    const std::size_t slot = rest.find("{}");
    if (slot == std::string_view::npos) break;
    text.append(rest.substr(0, slot)).append(argument.text());
    rest.remove_prefix(slot + 2);
  }
  return text.append(rest);
}

void failWithList(ErrorKind kind, const char* pattern, std::initializer_list<FormatArgument> arguments) {
  throw Error(kind, formatList(pattern, arguments));
}

}  // namespace nd
