#include "io/text/cell_values.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/limits.h"
#include "core/nonnumeric_promotion.h"
#include "core/python_text.h"
#include "core/utf8.h"
#include "io/text/spaces.h"
#include "kernels/number_parsing.h"
#include "ops/creation/copy.h"
#include "ops/nonnumeric/calendar.h"
#include "runtime/error.h"
#include "runtime/thread_pool.h"

namespace nd::io {
namespace {

constexpr double kWorkPerCell = 100;
// A column of a table may take this many times the bytes of its text, or else the allowance.
constexpr double kMostPadding = 1000;
constexpr double kPaddingAllowance = 1 << 26;

bool isAmong(std::string_view text, const std::vector<std::string>& spellings, bool ignoresCase) {
  return std::ranges::any_of(spellings, [&](const std::string& spelling) {
    return text.size() == spelling.size() && (ignoresCase ? equalsIgnoringCase(text, spelling) : text == spelling);
  });
}

Index characterCount(std::string_view text) {
  return std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; });
}

// Reads single cells into items of one dtype, which if it is inexact has 64-bit parts.
class CellReader {
 public:
  CellReader(DType dtype, const CellRules& rules) : dtype_(dtype), rules_(rules) {
    if (dtype.isInteger()) limits_ = integerLimits(dtype);
    if (dtype.isTime()) unit_ = TimeUnit::of(dtype);
  }

  // False if the cell is no such value, and nothing stands in for it.
  bool read(std::string_view cell, char* item) {
    const std::string_view text = stripped(cell);
    // In NumPy a value that can be read is never missing, even if it is listed as such.
    const bool isMissing = is(TextReader::Table) && isAmong(text, rules_.missing, true);
    if (!isMissing && readValue(cell, text, item)) return true;
    if (!rules_.fill || !(isMissing || rules_.isLoose || isAmong(text, rules_.missing, false))) return false;
    std::memcpy(item, rules_.fill->data(), dtype_.itemsize());
    return true;
  }

  std::optional<ParsedDateTime> date(std::string_view text) {
    if (is(TextReader::Table)) {
      if (!respellDate(text, rules_.dateOrder, scratch_)) return std::nullopt;
      text = scratch_;
    }
    try {
      return parseDateTime(text);
    } catch (const Error&) {
      return std::nullopt;
    }
  }

 private:
  bool is(TextReader reader) const { return rules_.reader == reader; }

  template <class T>
  static bool store(const std::optional<T>& value, char* item) {
    if (value) storeItem(item, *value);
    return value.has_value();
  }

  bool readValue(std::string_view cell, std::string_view text, char* item) {
    if (dtype_.isText()) return readText(cell, item);
    if (dtype_.type() == Type::DateTime) {
      const std::optional<ParsedDateTime> parsed = date(text);
      return parsed && store(std::optional(parsed->countIn(unit_)), item);
    }
    if (is(TextReader::Genfromtxt)) {
      if (dtype_ == Type::Bool) return store(parseBool(cell), item);
      text = withoutUnderscores(text);
    } else if (is(TextReader::Table) && !dtype_.isComplex()) {
      const std::optional<bool> truth = parseBool(text);
      if (!truth && respellNumber(text, rules_.decimalMark, scratch_) == 0) return false;
      text = !truth ? std::string_view(scratch_) : *truth ? "1" : "0";
    }
    if (dtype_.isFloat()) return store(kernels::parseFloat(text), item);
    if (dtype_.isComplex()) return store(kernels::parseComplex(text), item);
    if (dtype_.isTime() && is(TextReader::Loadtxt) && (text.empty() || equalsIgnoringCase(text, "nat"))) {
      return store(std::optional(kNotATime), item);
    }
    return readInteger(text, item);
  }

  // genfromtxt uses Python's `int` and `float`, which allow an underscore between two digits.
  std::string_view withoutUnderscores(std::string_view text) {
    if (text.find('_') == std::string_view::npos) return text;
    const auto isDigitAt = [text](std::size_t i) { return i < text.size() && text[i] >= '0' && text[i] <= '9'; };
    scratch_.clear();
    for (std::size_t i = 0; i < text.size(); ++i) {
      if (text[i] != '_' || !isDigitAt(i - 1) || !isDigitAt(i + 1)) scratch_ += text[i];
    }
    return scratch_;
  }

  // genfromtxt reads narrow integers as floats and drops the fraction. In a table "12.0" is an integer.
  std::optional<Wide> integerFromFloat(std::string_view text) const {
    if (is(TextReader::Loadtxt) || (is(TextReader::Genfromtxt) && (dtype_ == Type::Int64 || dtype_ == Type::UInt64)))
      return std::nullopt;
    const double value = kernels::parseFloat(text).value_or(NAN);
    constexpr double kFirstInexact = 0x1p53;
    if (std::isnan(value)) return std::nullopt;
    if (is(TextReader::Table) && (value != std::trunc(value) || std::abs(value) >= kFirstInexact)) return std::nullopt;
    return static_cast<std::int64_t>(std::clamp(value, -kFirstInexact, kFirstInexact));
  }

  bool readInteger(std::string_view text, char* item) const {
    std::optional<Wide> value = kernels::parseInteger(text);
    if (!value) value = integerFromFloat(text);
    if (!value) return false;
    if (dtype_ == Type::Bool) return store(std::optional(*value != 0), item);
    if (*value < limits_.min || *value > limits_.max) {
      if (is(TextReader::Genfromtxt)) fail(ErrorKind::Overflow, "it is out of bounds");
      return false;
    }
    std::memcpy(item, &*value, dtype_.itemsize());
    return true;
  }

  // Cuts the text to the item's length, as NumPy does.
  bool readText(std::string_view cell, char* item) const {
    std::memset(item, 0, dtype_.itemsize());
    const Index size = characterSize(dtype_);
    const std::u32string text = decodeUtf8(cell);
    for (Index i = 0; i < std::min(textLength(dtype_), std::ssize(text)); ++i) {
      if (size == 1 && text[i] > 0xFF) return false;
      std::memcpy(item + i * size, &text[i], size);
    }
    return true;
  }

  DType dtype_;
  const CellRules& rules_;
  IntegerLimits limits_ = integerLimits(Type::Int64);
  TimeUnit unit_ = {TimeUnit::Generic};
  std::string scratch_;
};

// The column counted from the start. Only the rows of a table may end before it.
int placeIn(const Row& row, int column, TextReader reader) {
  const int place = column < 0 ? column + row.count : column;
  if (place < 0 || (place >= row.count && reader != TextReader::Table)) {
    fail(ErrorKind::Value, "usecols has {}, but the number of columns on line {} is {}", column, row.line, row.count);
  }
  return place;
}

DType completed(DType dtype, const Cells& cells, std::span<const int> columns, const CellRules& rules) {
  const bool needsLength = dtype.isText() && dtype.itemsize() == 0;
  const bool needsUnit = dtype.type() == Type::DateTime && dtype.unit().empty();
  if (!needsLength && !needsUnit) return dtype;
  CellReader reader(dtype, rules);
  Index length = 1;
  int longestLine = 0;
  double bytes = 0;
  TimeUnit unit = {TimeUnit::Generic};
  for (const Row& row : cells.rows) {
    for (const int column : columns) {
      const std::string_view cell = cells.at(row, placeIn(row, column, rules.reader));
      if (needsLength) {
        bytes += static_cast<double>(cell.size() + 1);
        if (const Index own = characterCount(cell); own > length)
          std::tie(length, longestLine) = std::pair(own, row.line);
      } else if (const std::optional<ParsedDateTime> date = reader.date(stripped(cell))) {
        if (date->written.base != unit.base) unit = commonUnit(Type::DateTime, unit, date->written).value_or(unit);
      }
    }
  }
  // Every string gets the room of the longest, so one long cell could make a small file fill the memory.
  const double padded = 4.0 * length * static_cast<double>(cells.rows.size());
  if (rules.reader == TextReader::Table && padded > std::max(kMostPadding * bytes, kPaddingAllowance)) {
    fail(ErrorKind::Memory,
         "line {}, column {}: every row would need room for this cell's {} characters: set dtype to a shorter one for "
         "the column, such as 'U100', or leave it out of usecols",
         longestLine, columns[0] + 1, length);
  }
  return needsLength ? DType::text(dtype.type(), length) : DType::time(Type::DateTime, unit.name());
}

// Nearly every cell of a large file is a bare float, which needs none of the rules.
[[gnu::always_inline]] inline bool readPlainFloat(std::string_view cell, char* item) {
  const std::optional<double> value = kernels::parseFloat(cell);
  if (value) storeItem(item, *value);
  return value.has_value();
}

// For a cell that loadtxt cannot read.
const char* adviceFor(const Cells& cells, const Row& row, int place) {
  const std::string_view cell = stripped(cells.at(row, place));
  if (cell.empty()) return "; genfromtxt and loadTable allow empty cells";
  if (cell[0] == '"') return "; for cells in quotes, set quotechar or use loadTable";
  if (kernels::parseFloat(cell)) return "; set dtype to one that holds it, such as 'float64'";
  std::string scratch;
  if (traitsOf(cell, scratch) != 0) return "; loadTable reads decimal commas, marks between thousands, dates and bools";
  if (row.line != 1) return "";
  const bool isAboveText = cells.rows.size() > 1 && traitsOf(stripped(cells.at(cells.rows[1], place)), scratch) == 0;
  return isAboveText ? "; for a table with text, use loadTable"
                     : "; if this line is a header, set skiprows or use loadTable";
}

[[noreturn]] void failAt(ErrorKind kind, const Cells& cells, const Row& row, int place, DType dtype,
                         const char* remark) {
  fail(kind, "line {}, column {}: cannot read {} as {}{}", row.line, place + 1, excerpt(cells.at(row, place)), dtype,
       remark);
}

}  // namespace

Tensor readColumns(const Cells& cells, std::span<const int> columns, DType dtype, const CellRules& rules) {
  if (dtype.type() == Type::Record) fail(ErrorKind::Type, "a column cannot hold records");
  dtype = completed(dtype, cells, columns, rules);
  // NumPy too rounds to float64 first.
  const DType parsed = dtype.isFloat() ? Type::Float64 : dtype.isComplex() ? Type::Complex128 : dtype;
  CellRules own = rules;
  if (rules.fill) own.fill = astype(*rules.fill, parsed);
  const bool isPlainFloat = dtype.isFloat() && rules.reader != TextReader::Table;
  const Tensor values = Tensor::empty({std::ssize(cells.rows), std::ssize(columns)}, parsed);
  parallelRanges(values.shape(0), kWorkPerCell * static_cast<double>(columns.size()), [&](Index begin, Index end) {
    CellReader reader(parsed, own);
    char* item = values.data() + begin * values.shape(1) * parsed.itemsize();
    for (const Row& row : cells.rows.subspan(begin, end - begin)) {
      for (const int column : columns) {
        if (isPlainFloat && column >= 0 && readPlainFloat(cells.at(row, column), item)) {
          item += sizeof(double);
          continue;
        }
        const int place = placeIn(row, column, rules.reader);
        bool isRead = false;
        try {
          isRead = reader.read(cells.at(row, place), item);
        } catch (const Error& error) {
          if (rules.reader == TextReader::Table && error.kind() == ErrorKind::Overflow) {
            failAt(ErrorKind::Value, cells, row, place, dtype,
                   ", whose range is too short: set dtype to a coarser unit for the column, such as 'datetime64[us]'");
          }
          failAt(error.kind(), cells, row, place, dtype, format(": {}", error.what()).c_str());
        }
        if (!isRead) {
          const bool isStrict = rules.reader == TextReader::Loadtxt;
          failAt(ErrorKind::Value, cells, row, place, dtype, isStrict ? adviceFor(cells, row, place) : "");
        }
        item += parsed.itemsize();
      }
    }
  });
  return converted(values, dtype);
}

Tensor traitsOfColumns(const Cells& cells, std::span<const int> columns, const std::vector<std::string>& missing) {
  const Tensor traits = Tensor::empty({std::ssize(cells.rows), std::ssize(columns)}, Type::UInt16);
  parallelRanges(traits.shape(0), kWorkPerCell * static_cast<double>(columns.size()), [&](Index begin, Index end) {
    std::string scratch;
    std::uint16_t* out = traits.items<std::uint16_t>().data() + begin * traits.shape(1);
    for (const Row& row : cells.rows.subspan(begin, end - begin)) {
      for (const int column : columns) {
        const std::string_view text = stripped(cells.at(row, placeIn(row, column, TextReader::Table)));
        *out++ = isAmong(text, missing, true) ? kMissing | (kMissing - 1) : traitsOf(text, scratch);
      }
    }
  });
  return traits;
}

}  // namespace nd::io
