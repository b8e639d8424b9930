#include "kernels/number_parsing.h"

#include <fast_float/fast_float.h>

#include <algorithm>

namespace nd::kernels {
namespace {

// Takes the float that the text starts with off it. Not inlined, so that fast_float is compiled once.
[[gnu::noinline]] bool takeFloat(std::string_view& text, char decimalMark, double& value) {
  using fast_float::chars_format;
  const fast_float::parse_options options(chars_format::general | chars_format::allow_leading_plus, decimalMark);
  const auto [stop, problem] = fast_float::from_chars_advanced(text.data(), text.data() + text.size(), value, options);
  // C's "nan(payload)" is no number in Python.
  if (problem == std::errc::invalid_argument || stop[-1] == ')') return false;
  text.remove_prefix(stop - text.data());
  return true;
}

// A decimal of up to 15 digits and its power of ten are both exact, so one division rounds it correctly. fast_float
// does the same, but takes several times as long in wasm to get there.
bool parseShortDecimal(std::string_view text, char decimalMark, double& value) {
  static constexpr double kPowers[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
  if (text.empty() || text.size() > std::size(kPowers)) return false;
  // Signs come at random, so they are handled without a branch.
  const auto signs = static_cast<int>(text[0] == '-');
  const char* const first = text.data() + signs;
  const char* const end = text.data() + text.size();
  const char* at = first;
  std::int64_t digits = 0;
  const auto takeDigits = [&] {
    for (; at != end && static_cast<unsigned>(*at - '0') <= 9; ++at) digits = digits * 10 + (*at - '0');
  };
  takeDigits();
  if (at == first) return false;
  if (at != end) {
    if (*at != decimalMark) return false;
    ++at;
  }
  const char* const fraction = at;
  takeDigits();
  value = static_cast<double>(digits) / kPowers[at - fraction] * (1 - 2 * signs);
  return at == end;
}

[[gnu::noinline]] std::optional<double> parseAnyFloat(std::string_view text, char decimalMark) {
  double value = 0;
  if (takeFloat(text, decimalMark, value) && text.empty()) return value;
  return std::nullopt;
}

bool isImaginaryUnit(std::string_view text) { return text == "j" || text == "J"; }

}  // namespace

std::optional<double> parseFloat(std::string_view text, char decimalMark) {
  double value = 0;
  if (parseShortDecimal(text, decimalMark, value)) return value;
  return parseAnyFloat(text, decimalMark);
}

std::optional<std::complex<double>> parseComplex(std::string_view text) {
  if (text.starts_with('(') && text.ends_with(')')) text = text.substr(1, text.size() - 2);
  double first = 0;
  if (!takeFloat(text, '.', first)) return std::nullopt;
  if (text.empty()) return first;
  if (isImaginaryUnit(text)) return std::complex(0.0, first);
  if (text[0] != '+' && text[0] != '-') return std::nullopt;
  if (text[0] == '+') text.remove_prefix(1);
  double second = 0;
  if (takeFloat(text, '.', second) && isImaginaryUnit(text)) return std::complex(first, second);
  return std::nullopt;
}

std::optional<Wide> parseInteger(std::string_view text) {
  const bool isNegative = text.starts_with('-');
  if (isNegative || text.starts_with('+')) text.remove_prefix(1);
  if (text.empty()) return std::nullopt;
  // Products of 128 bits are slow in wasm, so only the digits after the first 19 use them.
  constexpr std::size_t kNarrowDigits = 19;
  std::uint64_t narrow = 0;
  for (const char digit : text) {
    if (digit < '0' || digit > '9') return std::nullopt;
  }
  for (const char digit : text.substr(0, kNarrowDigits)) narrow = narrow * 10 + (digit - '0');
  Wide value = narrow;
  for (std::size_t i = kNarrowDigits; i < text.size(); ++i)
    value = std::min(value * 10 + (text[i] - '0'), Wide{1} << 65);
  return isNegative ? -value : value;
}

}  // namespace nd::kernels
