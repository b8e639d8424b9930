#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <string_view>

namespace nd {

// Each is thrown in JavaScript as the class of that name: TypeError, or one in js/runtime/errors.ts.
enum class ErrorKind : std::uint8_t { Type, Value, Index, Axis, LinAlg, Format, Memory, Overflow };

class Error : public std::runtime_error {
 public:
  Error(ErrorKind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  ErrorKind kind() const { return kind_; }

 private:
  ErrorKind kind_;
};

std::string toString(double value);
inline std::string toString(std::string_view text) { return std::string(text); }
std::string toString(std::integral auto value) { return std::to_string(value); }

// Anything with a toString, converted only inside `format`, so that each of the many checks stays a few instructions.
class FormatArgument {
 public:
  template <class T>
  FormatArgument(const T& value)
      : value_(&value), print_([](const void* target) { return toString(*static_cast<const T*>(target)); }) {}

  std::string text() const { return print_(value_); }

 private:
  const void* value_;
  std::string (*print_)(const void*);
};

std::string formatList(const char* pattern, std::initializer_list<FormatArgument> arguments);
[[noreturn]] void failWithList(ErrorKind kind, const char* pattern, std::initializer_list<FormatArgument> arguments);

// Replaces each {} in the pattern with the next argument. An object, so that a call never finds std::format instead.
inline constexpr auto format = [](const char* pattern, const auto&... arguments) {
  return formatList(pattern, {arguments...});
};

// Throws an Error. The boundary puts the name of the function that the user called in front of the message.
template <class... Args>
[[noreturn]] void fail(ErrorKind kind, const char* pattern, const Args&... arguments) {
  failWithList(kind, pattern, {arguments...});
}

}  // namespace nd
