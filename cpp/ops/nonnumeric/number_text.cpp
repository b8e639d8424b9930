#include "ops/nonnumeric/number_text.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/item.h"
#include "core/limits.h"
#include "core/python_text.h"
#include "kernels/elementwise/cast.h"
#include "kernels/number_parsing.h"
#include "kernels/shortest_decimal.h"
#include "runtime/error.h"

namespace nd {
namespace {

template <class T>
T loadAs(DType dtype, const char* item) {
  if (dtype == kTypeOf<T>) return loadItem<T>(item);
  T value;
  kernels::castItems(dtype, kTypeOf<T>, item, reinterpret_cast<char*>(&value), 1);
  return value;
}

void appendDigits(std::string& text, std::uint64_t value) {
  char digits[20];
  text.append(digits, std::to_chars(digits, std::end(digits), value).ptr - digits);
}

void appendMagnitude(std::string& text, double magnitude, DType dtype) {
  if (!std::isfinite(magnitude) || magnitude == 0) {
    text += magnitude == 0 ? "0" : std::isnan(magnitude) ? "nan" : "inf";
    return;
  }
  const auto [digits, exponent] = kernels::shortestDecimal(magnitude, dtype);
  const std::size_t start = text.size();
  appendDigits(text, digits);
  const int wholeDigits = static_cast<int>(text.size() - start) + exponent;
  const double firstScientific = dtype == Type::Float64 ? 1e16 : dtype == Type::Float32 ? 1e6 : 1e3;
  if (magnitude < 1e-4 || magnitude >= firstScientific) {
    if (digits > 9) text.insert(start + 1, 1, '.');
    const int power = std::abs(wholeDigits - 1);
    appendDigits(text.append(wholeDigits > 0 ? "e+0" : "e-0", power < 10 ? 3 : 2), power);
  } else if (exponent >= 0) {
    text.append(exponent, '0');
  } else {
    if (wholeDigits <= 0) text.insert(start, 1 - wholeDigits, '0');
    text.insert(start + std::max(wholeDigits, 1), 1, '.');
  }
}

// A whole one has no ".0".
void appendFloat(std::string& text, DType dtype, const char* item, const char* plus = "") {
  const auto value = loadAs<double>(dtype, item);
  text += std::signbit(value) && !std::isnan(value) ? "-" : plus;
  appendMagnitude(text, std::abs(value), dtype == Type::Float16 ? dtype : dtype.widened());
}

bool isDigit(char c) { return c >= '0' && c <= '9'; }

void trim(std::string& text) {
  const auto isSpace = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
  while (!text.empty() && isSpace(text.back())) text.pop_back();
  text.erase(text.begin(), std::ranges::find_if_not(text, isSpace));
}

// Drops what Python allows and a parser does not: space at the ends, and an underscore between two digits.
void tidy(std::string& text) {
  if (std::ranges::all_of(text, [](char c) { return c > ' ' && c != '_'; })) return;
  trim(text);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '_' || kept == 0 || !isDigit(text[kept - 1]) || !isDigit(text[i + 1])) text[kept++] = text[i];
  }
  text.resize(kept);
}

// Python allows space inside the brackets and "j" for "1j", and unlike the parser no second sign.
std::optional<std::complex<double>> readComplex(std::string text) {
  if (text.starts_with('(') && text.ends_with(')')) trim(text = text.substr(1, text.size() - 2));
  if (text.starts_with('(') || text.find("+-") != std::string::npos || text.find("++") != std::string::npos)
    return std::nullopt;
  if (text.ends_with('j') || text.ends_with('J')) {
    const std::string_view before(text.data(), text.size() - 1);
    const bool followsSign = before.ends_with('+') || before.ends_with('-');
    const bool isExponent = before.size() > 1 && (before[before.size() - 2] | 0x20) == 'e';
    if (before.empty() || (followsSign && !isExponent)) text.insert(before.size(), 1, '1');
  }
  return kernels::parseComplex(text);
}

}  // namespace

void spellNumber(DType dtype, const char* item, std::string& text) {
  text.clear();
  if (dtype == Type::Bool) {
    text = *item != 0 ? "True" : "False";
  } else if (dtype.isInteger()) {
    const auto bits = loadAs<std::uint64_t>(dtype, item);
    const bool isNegative = dtype.kind() == Kind::Signed && static_cast<std::int64_t>(bits) < 0;
    if (isNegative) text += '-';
    appendDigits(text, isNegative ? 0 - bits : bits);
  } else if (dtype.isFloat()) {
    appendFloat(text, dtype, item);
    if (std::ranges::all_of(text, [](char c) { return isDigit(c) || c == '-'; })) text += ".0";
  } else {
    const DType part = dtype.real();
    appendFloat(text += '(', part, item);
    const bool isImaginary = text == "(0";
    if (isImaginary) text.clear();
    appendFloat(text, part, item + part.itemsize(), isImaginary ? "" : "+");
    text += isImaginary ? "j" : "j)";
  }
}

void readNumber(std::string& text, DType dtype, char* item) {
  if (dtype == Type::Bool) return storeItem(item, !text.empty());
  tidy(text);
  if (dtype.isInteger()) {
    if (const std::optional<Wide> value = kernels::parseInteger(text)) {
      const IntegerLimits limits = integerLimits(dtype);
      if (*value < limits.min || *value > limits.max) {
        fail(ErrorKind::Overflow, "{} is out of bounds for {}", excerpt(text), dtype);
      }
      const auto bits = static_cast<std::uint64_t>(*value);
      return kernels::castItems(Type::UInt64, dtype, reinterpret_cast<const char*>(&bits), item, 1);
    }
  } else if (dtype.isFloat()) {
    if (const std::optional<double> value = kernels::parseFloat(text)) {
      return kernels::castItems(Type::Float64, dtype, reinterpret_cast<const char*>(&*value), item, 1);
    }
  } else if (const std::optional<std::complex<double>> value = readComplex(text)) {
    return kernels::castItems(Type::Complex128, dtype, reinterpret_cast<const char*>(&*value), item, 1);
  }
  fail(ErrorKind::Value, "cannot read {} as {}", excerpt(text), dtype);
}

}  // namespace nd
