#include "ops/nonnumeric/number_text.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

#include "core/item.h"
#include "core/limits.h"
#include "core/python_text.h"
#include "kernels/elementwise/cast.h"
#include "kernels/number_parsing.h"
#include "runtime/error.h"

namespace nd {
namespace {

template <class T>
T loadAs(DType dtype, const char* item) {
  T value;
  kernels::castItems(dtype, kTypeOf<T>, item, reinterpret_cast<char*>(&value), 1);
  return value;
}

// digits × 10^exponent.
struct Decimal {
  std::string digits;
  int exponent;
};

bool readsBackAs(const Decimal& decimal, double magnitude, DType dtype) {
  const double parsed = kernels::parseFloat(decimal.digits + 'e' + toString(decimal.exponent)).value_or(NAN);
  if (dtype == Type::Float64) return parsed == magnitude;
  char rounded[sizeof(float)];
  kernels::castItems(Type::Float64, dtype, reinterpret_cast<const char*>(&parsed), rounded, 1);
  return loadAs<double>(dtype, rounded) == magnitude;
}

// Of the two decimals with `count` digits on either side of the magnitude, the nearer one that gives it back.
std::optional<Decimal> withDigits(const Decimal& exact, int count, double magnitude, DType dtype) {
  const Decimal below = {exact.digits.substr(0, count), exact.exponent + static_cast<int>(exact.digits.size()) - count};
  Decimal above = below;
  int place = count - 1;
  for (; place >= 0 && above.digits[place] == '9'; --place) above.digits[place] = '0';
  if (place < 0) above.digits.insert(0, 1, '0');
  ++above.digits[std::max(place, 0)];

  const char next = exact.digits[count];
  const bool isTie = next == '5' && exact.digits.find_first_not_of('0', count + 1) == std::string::npos;
  const bool isAboveNearer = isTie ? below.digits.back() % 2 == 1 : next >= '5';
  for (const bool isAbove : {isAboveNearer, !isAboveNearer}) {
    if (readsBackAs(isAbove ? above : below, magnitude, dtype)) return isAbove ? above : below;
  }
  return std::nullopt;
}

// std::to_chars would do this, but its tables are larger than all the code for strings.
Decimal shortestDecimal(double magnitude, DType dtype) {
  // So many more digits than a float needs that rounding them again gives what rounding the float itself would.
  constexpr int kDecimals = 39;
  std::array<char, kDecimals + 10> printed{};
  std::snprintf(printed.data(), printed.size(), "%.*e", kDecimals, magnitude);
  printed[1] = printed[0];
  const auto power = static_cast<int>(kernels::parseInteger(&printed[kDecimals + 3]).value_or(0));
  const Decimal exact = {std::string(&printed[1], kDecimals + 1), power - kDecimals};

  // If some number of digits is enough then so is any larger one. The first guess suits results of arithmetic.
  Decimal best = exact;
  for (int fewest = 1, most = dtype.info().digits * 3 / 10 + 2, count = most - 2; fewest <= most;
       count = (fewest + most) / 2) {
    if (const std::optional<Decimal> found = withDigits(exact, count, magnitude, dtype)) {
      best = *found;
      for (; best.digits.back() == '0'; best.digits.pop_back()) ++best.exponent;
      most = static_cast<int>(best.digits.size()) - 1;
    } else {
      fewest = count + 1;
    }
  }
  return best;
}

std::string spellMagnitude(double magnitude, DType dtype) {
  if (!std::isfinite(magnitude)) return std::isnan(magnitude) ? "nan" : "inf";
  if (magnitude == 0) return "0";
  auto [text, exponent] = shortestDecimal(magnitude, dtype);
  const int wholeDigits = static_cast<int>(text.size()) + exponent;
  const double firstScientific = dtype == Type::Float64 ? 1e16 : dtype == Type::Float32 ? 1e6 : 1e3;
  if (magnitude < 1e-4 || magnitude >= firstScientific) {
    if (text.size() > 1) text.insert(1, 1, '.');
    const int power = std::abs(wholeDigits - 1);
    return format(power < 10 ? "{}e{}0{}" : "{}e{}{}", text, wholeDigits > 0 ? "+" : "-", power);
  }
  if (exponent >= 0) return text.append(exponent, '0');
  if (wholeDigits <= 0) text.insert(0, 1 - wholeDigits, '0');
  return text.insert(std::max(wholeDigits, 1), 1, '.');
}

std::string spellFloat(DType dtype, const char* item) {
  const auto value = loadAs<double>(dtype, item);
  const std::string text = spellMagnitude(std::abs(value), dtype == Type::Float16 ? dtype : dtype.widened());
  return std::signbit(value) && !std::isnan(value) ? '-' + text : text;
}

bool isDigit(char c) { return c >= '0' && c <= '9'; }

void trim(std::string& text) {
  const auto isSpace = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
  while (!text.empty() && isSpace(text.back())) text.pop_back();
  text.erase(text.begin(), std::ranges::find_if_not(text, isSpace));
}

// Drops what Python allows and a parser does not: space at the ends, and an underscore between two digits.
void tidy(std::string& text) {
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

std::string spellNumber(DType dtype, const char* item) {
  if (dtype == Type::Bool) return *item != 0 ? "True" : "False";
  if (dtype == Type::UInt64) return toString(loadItem<std::uint64_t>(item));
  if (dtype.isInteger()) return toString(loadAs<std::int64_t>(dtype, item));
  std::string real = spellFloat(dtype.real(), item);
  if (dtype.isFloat()) return real.find_first_of(".en") == std::string::npos ? real + ".0" : real;
  const std::string imag = spellFloat(dtype.real(), item + dtype.real().itemsize());
  return real == "0" ? imag + 'j' : format(imag[0] == '-' ? "({}{}j)" : "({}+{}j)", real, imag);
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
      std::memcpy(item, &*value, dtype.itemsize());
      return;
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
