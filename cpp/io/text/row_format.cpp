#include "io/text/row_format.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <vector>

#include "core/python_text.h"
#include "core/utf8.h"
#include "ops/creation/copy.h"
#include "ops/nonnumeric/number_text.h"
#include "ops/nonnumeric/text_and_records.h"
#include "runtime/error.h"
#include "runtime/thread_pool.h"

namespace nd::io {
namespace {

constexpr int kMaxWidth = 1000;

// One % format, with the text before it. The last of a pattern has only that text.
struct Conversion {
  std::string before;
  std::string_view flags;
  int width = 0;
  int precision = -1;
  char letter = 0;

  bool has(char flag) const { return flags.find(flag) != std::string_view::npos; }
  bool isAnyOf(std::string_view letters) const { return letters.find(letter) != std::string_view::npos; }
};

std::string_view takeAnyOf(std::string_view& rest, std::string_view characters) {
  const std::string_view run = rest.substr(0, rest.find_first_not_of(characters));
  rest.remove_prefix(run.size());
  return run;
}

int takeWidth(std::string_view& rest) {
  int width = 0;
  for (const char digit : takeAnyOf(rest, "0123456789")) {
    width = width * 10 + (digit - '0');
    if (width > kMaxWidth) fail(ErrorKind::Value, "fmt has a width or precision above the limit of {}", kMaxWidth);
  }
  return width;
}

std::vector<Conversion> parsePattern(std::string_view rest) {
  std::vector<Conversion> conversions(1);
  while (!rest.empty()) {
    Conversion& next = conversions.back();
    const std::string_view start = rest;
    rest.remove_prefix(start.starts_with("%%") ? 2 : 1);
    if (start[0] != '%' || start.starts_with("%%")) {
      next.before += start[0];
      continue;
    }
    next.flags = takeAnyOf(rest, "-+ #0");
    next.width = takeWidth(rest);
    if (takeAnyOf(rest, ".") == ".") next.precision = takeWidth(rest);
    takeAnyOf(rest, "hlL");
    if (!rest.empty()) next.letter = rest[0];
    if (!next.isAnyOf("diuoxXeEfFgGs")) {
      fail(ErrorKind::Value, "fmt has {}, but a format must end in one of d, i, u, o, x, X, e, E, f, F, g, G and s",
           excerpt(start.substr(0, start.size() - rest.size() + 1)));
    }
    rest.remove_prefix(1);
    conversions.emplace_back();
  }
  return conversions;
}

// Appends a number's sign and digits, or with no prefix a string of `length` characters.
void appendPadded(std::string& text, const Conversion& how, std::string_view prefix, std::string_view body,
                  std::size_t length) {
  const std::size_t padding = std::max<Index>(0, how.width - static_cast<Index>(prefix.size() + length));
  const bool isLeft = how.has('-');
  const bool hasZeros = !isLeft && how.has('0') && how.letter != 's';
  text.append(isLeft || hasZeros ? 0 : padding, ' ').append(prefix).append(hasZeros ? padding : 0, '0');
  text.append(body).append(isLeft ? padding : 0, ' ');
}

void appendString(std::string& text, const Conversion& how, DType dtype, const char* item) {
  std::u32string string = dtype.isText()   ? loadText(dtype, item)
                          : dtype.isTime() ? decodeUtf8(spellTime(dtype, loadItem<std::int64_t>(item), true))
                                           : decodeUtf8(spellNumber(dtype, item));
  if (dtype.type() == Type::Bytes) string = decodeUtf8(pythonRepr(string, true));
  if (how.precision >= 0) string.resize(std::min<std::size_t>(how.precision, string.size()));
  appendPadded(text, how, "", encodeText(string), string.size());
}

// The item is a float64, int64 or uint64. C's printf supplies only the digits, since Python's flags work differently.
void appendNumber(std::string& text, const Conversion& how, DType dtype, const char* item) {
  const auto bits = loadItem<std::uint64_t>(item);
  double value = dtype.isFloat()         ? loadItem<double>(item)
                 : dtype == Type::UInt64 ? static_cast<double>(bits)
                                         : static_cast<double>(loadItem<std::int64_t>(item));
  // Room for the 309 digits of the largest float too.
  std::array<char, kMaxWidth + 320> digits;
  int length = 0;
  if (how.isAnyOf("eEfFgG")) {
    const char pattern[] = {'%', how.has('#') ? '#' : '-', '.', '*', how.letter, '\0'};
    length = std::snprintf(digits.data(), digits.size(), pattern, how.precision, std::abs(value));
  } else if (dtype.isFloat()) {
    if (!std::isfinite(value)) {
      fail(std::isnan(value) ? ErrorKind::Value : ErrorKind::Overflow, "cannot write {} as an integer", value);
    }
    value = std::trunc(value) + 0.0;
    length = std::snprintf(digits.data(), digits.size(), "%0*.0f", std::max(how.precision, 1), std::abs(value));
  } else {
    const char pattern[] = {'%', '.', '*', 'l', 'l', how.isAnyOf("di") ? 'u' : how.letter, '\0'};
    const unsigned long long magnitude = value < 0 ? 0 - bits : bits;
    length = std::snprintf(digits.data(), digits.size(), pattern, std::max(how.precision, 1), magnitude);
  }
  std::string prefix = std::signbit(value) && !std::isnan(value) ? "-" : how.has('+') ? "+" : how.has(' ') ? " " : "";
  if (how.has('#') && how.isAnyOf("oxX")) prefix.append(1, '0').append(1, how.letter);
  appendPadded(text, how, prefix, {digits.data(), static_cast<std::size_t>(length)}, length);
}

// A matrix, and its values in the widest dtype of their kind.
struct Part {
  Tensor own;
  Tensor wide;
};

void appendItem(std::string& text, const Conversion& how, const Part& part, Index row, Index column) {
  const Tensor& matrix = how.letter == 's' ? part.own : part.wide;
  const DType dtype = matrix.dtype();
  const char* const item = matrix.data() + row * matrix.stride(0) + column * matrix.stride(1);
  text += how.before;
  if (how.letter == 's') return appendString(text, how, dtype, item);
  if (!dtype.isReal() || (dtype.isFloat() && how.isAnyOf("oxX"))) {
    fail(ErrorKind::Type, "the format %{} does not suit dtype {}; %s suits any", std::string_view(&how.letter, 1),
         part.own.dtype());
  }
  appendNumber(text, how, dtype, item);
}

}  // namespace

std::string formatRows(std::span<const Tensor> matrices, std::string_view pattern, bool joinsSigns) {
  const std::vector<Conversion> conversions = parsePattern(pattern);
  std::vector<Part> parts;
  Index columns = 0;
  for (const Tensor& matrix : matrices) {
    const DType dtype = matrix.dtype();
    const bool isWide = !dtype.isReal() || dtype.itemsize() == 8;
    parts.push_back({matrix, isWide ? matrix : astype(matrix, dtype.isFloat() ? Type::Float64 : Type::Int64)});
    columns += matrix.shape(1);
  }
  if (std::ssize(conversions) != columns + 1) {
    fail(ErrorKind::Value, "the number of % formats in fmt is {}, but that of values in a row is {}",
         conversions.size() - 1, columns);
  }

  constexpr double kWorkPerItem = 1000;
  const Index rows = matrices.empty() ? 0 : matrices[0].shape(0);
  // Each range of rows leaves its text at the place of its first row.
  std::vector<std::string> texts(rows);
  parallelRanges(rows, kWorkPerItem * static_cast<double>(columns), [&](Index begin, Index end) {
    std::string& text = texts[begin];
    for (Index row = begin; row < end; ++row) {
      const Conversion* how = conversions.data();
      for (const Part& part : parts) {
        for (Index column = 0; column < part.own.shape(1); ++column) appendItem(text, *how++, part, row, column);
      }
      text += how->before;
    }
  });
  std::string whole;
  for (const std::string& text : texts) whole += text;
  if (!joinsSigns) return whole;
  std::string joined;
  for (std::size_t i = 0; i < whole.size(); ++i) {
    if (whole[i] != '+' || whole[i + 1] != '-') joined += whole[i];
  }
  return joined;
}

}  // namespace nd::io
