// Splits any bytes as a text file in several dialects, whole and in pieces, and reads the cells as every kind of value.
// The first byte chooses the dialect, and the second the size of the pieces.
#include <string>
#include <vector>

#include "io/text/cell_values.h"
#include "io/text/spellings.h"
#include "require.h"
#include "runtime/error.h"

using namespace nd;
using namespace nd::io;

namespace {

Dialect dialectNumbered(unsigned number) {
  const std::vector<std::string> delimiters = {"", ",", ";", "\t", " ", "::", "\u2192", "\n"};
  Dialect dialect;
  dialect.reader = static_cast<TextReader>(number % 3);
  dialect.delimiter = delimiters[number / 3 % 8];
  dialect.strips = (number / 24 & 1) != 0;
  if ((number / 24 & 2) != 0) dialect.comments = {"#", "//"};
  if (dialect.reader != TextReader::Genfromtxt) {
    dialect.quote = "\"";
  } else if (number >= 96) {
    dialect.widths = {2, 3};
    dialect.repeatsWidth = number >= 192;
  }
  return dialect;
}

// Every line number and cell, and then the error if there is one.
std::vector<std::string> splitInPieces(std::string_view text, const Dialect& dialect, std::size_t step) {
  std::vector<std::string> found;
  try {
    int line = 1;
    for (std::size_t length = step; !text.empty();) {
      const SplitText split = splitRows({text.substr(0, length), line, length >= text.size()}, dialect, 1, INT32_MAX);
      require(split.consumed > 0 || length < text.size(), "the last piece is used up");
      for (const Row& row : split.rows) {
        found.push_back(toString(row.line));
        for (int column = 0; column < row.count; ++column) found.emplace_back(split.cells().at(row, column));
      }
      text.remove_prefix(split.consumed);
      length = split.consumed > 0 ? step : 2 * length;
      line = split.nextLine;
    }
  } catch (const Error& error) {
    found.emplace_back(error.what());
  }
  return found;
}

bool isReadable(const Cells& cells, DType dtype, const CellRules& rules) {
  const int firstColumn[] = {0};
  try {
    readColumns(cells, firstColumn, dtype, rules);
    return true;
  } catch (const Error& error) {
    require(std::string_view(error.what()).starts_with("line "), "the error for a bad cell gives its line");
    return false;
  }
}

void readFirstCell(const Cells& all, TextReader reader) {
  const Cells cells = {all.text, all.bounds, all.rows.first(1)};
  CellRules rules;
  rules.reader = reader;
  for (const char* name : {"bool", "int8", "uint64", "float32", "complex128", "U0", "S2", "datetime64", "m8[s]"}) {
    isReadable(cells, DType::named(name), rules);
  }
  const int firstColumn[] = {0};
  const int traits = traitsOfColumns(cells, firstColumn, {}).items<std::uint16_t>()[0];
  rules.reader = TextReader::Table;
  for (const int way : {0, 1, 2}) {
    rules.decimalMark = way == 1 ? ',' : '.';
    rules.dateOrder = static_cast<DateOrder>(way);
    const bool isNumber = (traits & (way == 1 ? kCommaNumber : kPointNumber)) != 0;
    const bool isDate = (traits & (kDayFirstDate << way)) != 0;
    require(!isNumber || isReadable(cells, Type::Float64, rules), "what counts as a number can be read as one");
    require(!isDate || isReadable(cells, DType::named("M8[s]"), rules), "what counts as a date can be read as one");
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  if (size < 2) return 0;
  const Dialect dialect = dialectNumbered(static_cast<std::uint8_t>(data[0]));
  const std::string_view text(data + 2, size - 2);
  require(splitInPieces(text, dialect, 1 + (data[1] & 15)) == splitInPieces(text, dialect, size),
          "the rows do not depend on where the pieces end");
  try {
    const SplitText split = splitRows({text, 1, true}, dialect, 1, 1);
    if (!split.rows.empty()) readFirstCell(split.cells(), dialect.reader);
  } catch (const Error& error) {
    require(error.kind() == ErrorKind::Value, "a bad row is a ValueError");
  }
  return 0;
}
