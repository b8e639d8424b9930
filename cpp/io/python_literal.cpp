#include "io/python_literal.h"

#include <algorithm>

#include "core/python_text.h"
#include "core/utf8.h"
#include "runtime/error.h"

namespace nd::io {
namespace {

using Is = Literal::Is;

// Well above what the deepest record that we accept needs.
constexpr int kMaxDepth = 100;
constexpr int kNoDigit = 36;

int digitValue(char c) {
  if (c >= '0' && c <= '9') return c - '0';
  const int lower = c | 0x20;
  return lower >= 'a' && lower <= 'z' ? lower - 'a' + 10 : kNoDigit;
}

bool isQuote(char c) { return c == '\'' || c == '"'; }

class Parser {
 public:
  explicit Parser(std::string_view source) : rest_(source) {}

  ParsedLiteral whole() {
    ParsedLiteral parsed = {value(0), rest_};
    skipBlanks();
    if (!rest_.empty()) failExpecting("nothing more");
    return parsed;
  }

 private:
  [[noreturn]] void failExpecting(const char* what) const {
    fail(ErrorKind::Format, "bad header: expected {} at {}", what,
         rest_.empty() ? "its end" : excerpt(rest_.substr(0, 24)));
  }

  char peek() const { return rest_.empty() ? '\0' : rest_[0]; }
  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  void skipBlanks() {
    while (take(rest_.find_first_not_of(" \t\r\n\f")), peek() == '#') take(rest_.find('\n'));
  }

  bool accept(char symbol) {
    skipBlanks();
    return peek() == symbol && !take(1).empty();
  }

  std::string_view peekWord() const {
    const auto isInWord = [](char c) { return digitValue(c) != kNoDigit || c == '_' || c == '.'; };
    return rest_.substr(0, std::ranges::find_if_not(rest_, isInWord) - rest_.begin());
  }

  Literal value(int depth) {
    if (depth > kMaxDepth) fail(ErrorKind::Format, "bad header: it nests deeper than the limit");
    if (accept('(')) return container(Is::Tuple, ')', depth);
    if (accept('[')) return container(Is::List, ']', depth);
    if (accept('{')) return container(Is::Dict, '}', depth);
    if (accept('-')) return number(-1);
    if (accept('+') || digitValue(peek()) < 10) return number(1);
    if (!isAtString()) return named(depth);
    Literal joined = {Is::String};
    for (; isAtString(); skipBlanks()) appendString(joined.text);
    return joined;
  }

  Literal container(Is is, char close, int depth) {
    Literal result = {is};
    while (!accept(close)) {
      result.items.push_back(value(depth + 1));
      if (is == Is::Dict) {
        if (!accept(':')) failExpecting("':'");
        result.items.push_back(value(depth + 1));
      }
      if (accept(',')) continue;
      if (!accept(close)) failExpecting("',' or a closing bracket");
      if (is == Is::Tuple && result.items.size() == 1) return std::move(result.items[0]);
      break;
    }
    return result;
  }

  Literal number(int sign) {
    skipBlanks();
    std::string_view digits = peekWord();
    const std::size_t length = digits.size();
    if (digitValue(peek()) >= 10) failExpecting("a number");
    if (digits.ends_with('L') || digits.ends_with('l')) digits.remove_suffix(1);
    const int mark = digits.size() > 2 && digits[0] == '0' ? digits[1] | 0x20 : 0;
    const int base = mark == 'x' ? 16 : mark == 'o' ? 8 : mark == 'b' ? 2 : 10;
    if (base == 10 && digits.find_first_of(".e") != std::string_view::npos) return skipFloat();
    std::int64_t magnitude = 0;
    for (const char c : digits.substr(base == 10 ? 0 : 2)) {
      if (c == '_') continue;
      if (digitValue(c) >= base) failExpecting("a number");
      magnitude = magnitude >= INT64_MAX / base ? INT64_MAX : magnitude * base + digitValue(c);
    }
    // Python 2 reads a leading zero as octal, and Python 3 refuses it.
    if (base == 10 && digits[0] == '0' && magnitude != 0) failExpecting("a number");
    take(length);
    return {Is::Integer, sign * magnitude};
  }

  Literal skipFloat() {
    take(rest_.find_first_not_of("0123456789.e+-"));
    return {};
  }

  Literal named(int depth) {
    const std::string_view word = peekWord();
    const std::size_t dot = word.find('.');
    const bool isNumpys = word.starts_with("np.") || word.starts_with("numpy.");
    const std::string_view name = isNumpys ? word.substr(dot + 1) : word;
    const bool isScalar = isNumpys && (name.starts_with("int") || name.starts_with("uint") || name == "str_");
    const bool isTrue = name == (isNumpys ? "True_" : "True");
    if (!isScalar && !isTrue && name != (isNumpys ? "False_" : "False") && word != "None") failExpecting("a value");
    take(word.size());
    if (!isScalar) return {word == "None" ? Is::Other : Is::Bool, isTrue ? 1 : 0};
    if (!accept('(')) failExpecting("'('");
    return container(Is::Tuple, ')', depth);
  }

  bool isAtString() const {
    const std::size_t prefix = rest_.substr(0, 3).find_first_not_of("uUbBrR");
    return prefix != std::string_view::npos && isQuote(rest_[prefix]);
  }

  void appendString(std::string& text) {
    const bool isRaw = take(rest_.find_first_of("'\"")).find_first_of("rR") != std::string_view::npos;
    const std::string_view quotes = take(rest_.starts_with("'''") || rest_.starts_with(R"(""")") ? 3 : 1);
    while (!rest_.starts_with(quotes)) {
      if (rest_.empty() || (peek() == '\n' && quotes.size() == 1)) failExpecting("a closing quote");
      if (peek() == '\\' && !isRaw) {
        take(1);
        appendEscaped(text);
      } else {
        text += take(peek() == '\\' ? 2 : 1);
      }
    }
    take(quotes.size());
  }

  void appendEscaped(std::string& text) {
    const char c = peek();
    if (const std::size_t known = std::string_view("\\'\"abfnrtv\n").find(c); known != std::string_view::npos) {
      take(1);
      if (c != '\n') text += "\\'\"\a\b\f\n\r\t\v"[known];
    } else if (digitValue(c) < 8) {
      appendUtf8(text, codePoint(8, 1, 3));
    } else if (const int digits = c == 'x' ? 2 : c == 'u' ? 4 : c == 'U' ? 8 : 0) {
      take(1);
      appendUtf8(text, codePoint(16, digits, digits));
    } else if (c == 'N') {
      failExpecting("an escape by number");
    } else {
      text += '\\';
    }
  }

  char32_t codePoint(int base, int fewest, int most) {
    char32_t code = 0;
    int count = 0;
    for (; count < most && digitValue(peek()) < base; ++count) code = code * base + digitValue(take(1)[0]);
    if (count < fewest || code > 0x10FFFF) failExpecting("a valid escape");
    return code;
  }

  std::string_view rest_;
};

}  // namespace

ParsedLiteral parseLiteral(std::string_view source) { return Parser(source).whole(); }

}  // namespace nd::io
