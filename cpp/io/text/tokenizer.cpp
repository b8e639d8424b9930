#include "io/text/tokenizer.h"

#include <algorithm>
#include <array>

#include "io/text/spaces.h"
#include "runtime/error.h"

namespace nd::io {
namespace {

bool isLineEnd(char c) { return c == '\n' || c == '\r'; }

// Without the last line, if the next piece may continue it. A final "\r" may be half of "\r\n".
std::string_view wholeLines(const Piece& piece) {
  if (piece.isLast) return piece.text;
  const std::string_view text = piece.text.substr(0, piece.text.size() - (piece.text.ends_with('\r') ? 1 : 0));
  return text.substr(0, text.find_last_of("\r\n") + 1);
}

class Tokenizer {
 public:
  Tokenizer(const Piece& piece, const Dialect& dialect, SplitText& result)
      : piece_(piece), dialect_(dialect), result_(result), rest_(wholeLines(piece)), line_(piece.line) {
    result.text.resize(rest_.size());
    out_ = result.text.data();
    for (int byte = 0; byte < 256; ++byte) {
      const auto c = static_cast<char>(byte);
      mayEndCell_[byte] = isLineEnd(c) || (splitsAtSpaces() ? !isVisibleAscii(c) : c == dialect.delimiter[0]);
    }
    takesPlainCells_ = dialect.delimiter.size() <= 1 && !isLineEnd(plainDelimiter());
    for (const std::string& comment : dialect.comments) {
      mayEndCell_[static_cast<std::uint8_t>(comment[0])] = true;
      if (comment[0] == plainDelimiter()) takesPlainCells_ = false;
    }
  }

  void run(int firstLine, int maxRows) {
    std::vector<Row>& rows = result_.rows;
    result_.nextLine = line_;
    try {
      while (!rest_.empty() && (line_ < firstLine || std::ssize(rows) < maxRows) && readRow(firstLine)) {
        result_.consumed = rest_.data() - piece_.text.data();
        result_.nextLine = line_;
      }
    } catch (const Error&) {
      if (rows.empty()) throw;
    }
    if (rows.empty() && maxRows > 0) requireShort(std::ssize(piece_.text) - result_.consumed);
    result_.bounds.resize(rows.empty() ? 1 : rows.back().firstCell + rows.back().count + 1);
    result_.text.resize(result_.bounds.back());
  }

 private:
  bool splitsAtSpaces() const { return dialect_.delimiter.empty(); }
  char plainDelimiter() const { return splitsAtSpaces() ? ' ' : dialect_.delimiter[0]; }
  bool isTable() const { return dialect_.reader == TextReader::Table; }

  [[noreturn]] void refuse(const char* problem) const {
    fail(ErrorKind::Value, "line {}, column {}: {}; if quotes are plain text in this file, set quotechar to null",
         row_.line, row_.count + 1, problem);
  }

  void requireShort(Index bytes) const {
    // The line end does not count.
    if (bytes <= kMaxRowBytes + 2) return;
    fail(ErrorKind::Value, "the row on line {} is longer than the limit of {} MiB", result_.nextLine,
         kMaxRowBytes >> 20);
  }

  void requireFewColumns() const {
    if (row_.count <= kMaxColumns) return;
    fail(ErrorKind::Value, "line {} has more columns than the limit of {}", row_.line, kMaxColumns);
  }

  bool isAt(const std::string& mark) const {
    return !mark.empty() && !rest_.empty() && rest_[0] == mark[0] && (mark.size() == 1 || rest_.starts_with(mark));
  }

  bool take(const std::string& mark) {
    if (!isAt(mark)) return false;
    rest_.remove_prefix(mark.size());
    return true;
  }

  bool isAtRowEnd() const {
    if (rest_.empty() || isLineEnd(rest_[0])) return true;
    return std::ranges::any_of(dialect_.comments, [this](const std::string& comment) { return isAt(comment); });
  }

  bool isAtCellEnd() const {
    return (splitsAtSpaces() ? spaceLength(rest_) > 0 : isAt(dialect_.delimiter)) || isAtRowEnd();
  }

  void copy(std::size_t count) {
    out_ += rest_.copy(out_, count);
    rest_.remove_prefix(count);
  }

  void skipSpaces() {
    while (!rest_.empty() && !isVisibleAscii(rest_[0]) && !isLineEnd(rest_[0]) && !isAt(dialect_.delimiter)) {
      const std::size_t length = spaceLength(rest_);
      if (length == 0) return;
      rest_.remove_prefix(length);
    }
  }

  std::size_t lineLength() const { return std::ranges::find_if(rest_, isLineEnd) - rest_.begin(); }

  void skipLine() {
    rest_.remove_prefix(lineLength());
    if (rest_.empty()) return;
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
    if (++line_ == INT32_MAX) fail(ErrorKind::Value, "there are more lines than the limit of {}", line_ - 1);
  }

  // `kept` is where the part of the cell starts that may lose its trailing space.
  void endCell(char* kept) {
    if (dialect_.strips) out_ = kept + withoutTrailingSpace({kept, out_}).size();
    const auto bound = static_cast<std::int32_t>(out_ - result_.text.data());
    ++row_.count;
    requireFewColumns();
    if (bound > result_.bounds.back()) row_.filled = row_.count;
    result_.bounds.push_back(bound);
  }

  // Most of the time goes here. It takes the cells that need no thought: those that start and end with a visible
  // character, have no quote, and are followed by a delimiter of one byte. It leaves the rest of the row to its caller.
  // It works on locals, since a store through a char* might change any member.
  void copyPlainCells() {
    const char delimiter = plainDelimiter();
    const char quote = dialect_.quote[0];
    const char* const text = result_.text.data();
    const char* const end = rest_.data() + rest_.size();
    const char* cell = rest_.data();
    char* out = out_;
    std::array<std::int32_t, 256> bounds;
    std::size_t count = 0;
    while (count < bounds.size() && cell != end && isVisibleAscii(*cell) && *cell != quote) {
      const char* from = cell;
      char* to = out;
      while (from != end && !mayEndCell_[static_cast<std::uint8_t>(*from)]) *to++ = *from++;
      if (from == cell || from == end || *from != delimiter || !isVisibleAscii(from[-1])) break;
      bounds[count++] = static_cast<std::int32_t>(to - text);
      cell = from + 1;
      out = to;
    }
    if (count == 0) return;
    result_.bounds.insert(result_.bounds.end(), bounds.data(), bounds.data() + count);
    row_.filled = row_.count += static_cast<std::int32_t>(count);
    requireFewColumns();
    rest_ = {cell, end};
    out_ = out;
  }

  void copyUnquoted() {
    for (;; copy(1)) {
      const char* from = rest_.data();
      const char* const end = from + rest_.size();
      while (from != end && !mayEndCell_[static_cast<std::uint8_t>(*from)]) *out_++ = *from++;
      rest_ = {from, end};
      if (isAtCellEnd()) return;
    }
  }

  // False if the closing quote is in a later piece.
  bool copyQuoted() {
    while (!take(dialect_.quote) || isAt(dialect_.quote)) {
      if (rest_.empty()) {
        if (piece_.isLast && isTable()) refuse("a quote is never closed");
        return piece_.isLast;
      }
      if (isLineEnd(rest_[0])) {
        *out_++ = '\n';
        skipLine();
      } else {
        copy(isAt(dialect_.quote) ? dialect_.quote.size() : 1);
      }
    }
    if (!isTable()) return true;
    // Otherwise a stray quote would join all the rows up to the next one.
    if (!splitsAtSpaces()) skipSpaces();
    if (!isAtCellEnd()) refuse("text follows the closing quote");
    return true;
  }

  bool readDelimitedCells() {
    do {
      if (takesPlainCells_) copyPlainCells();
      if (splitsAtSpaces() || dialect_.strips) skipSpaces();
      if ((splitsAtSpaces() || row_.count == 0) && isAtRowEnd()) break;
      const bool isQuoted = take(dialect_.quote);
      if (isQuoted && !copyQuoted()) return false;
      char* const unquoted = out_;
      copyUnquoted();
      endCell(unquoted);
    } while (!isAtRowEnd() && (splitsAtSpaces() || take(dialect_.delimiter)));
    return true;
  }

  void readFixedCell(int width) {
    std::size_t length = 0;
    for (; width > 0 && length < rest_.size(); --width) {
      for (++length; length < rest_.size() && (rest_[length] & 0xC0) == 0x80;) ++length;
    }
    const std::string_view cell = rest_.substr(0, length);
    rest_.remove_prefix(length);
    out_ += (dialect_.strips ? stripped(cell) : cell).copy(out_, length);
    endCell(out_);
  }

  // genfromtxt cuts the comment and the outer spaces off a line before it splits it.
  void readTrimmedLine() {
    const std::string_view whole = rest_;
    const bool hasListedWidths = !dialect_.widths.empty() && !dialect_.repeatsWidth;
    // With a list of widths NumPy keeps the line end, so an empty line is a row of missing values.
    rest_ = whole.substr(0, lineLength() + (hasListedWidths ? 1 : 0));
    for (const std::string& comment : dialect_.comments) rest_ = rest_.substr(0, rest_.find(comment));
    if (dialect_.widths.empty()) {
      rest_ = rest_.substr(0, rest_.find_last_not_of(' ') + 1);
      rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size()));
      readDelimitedCells();
    } else if (dialect_.repeatsWidth) {
      while (!rest_.empty()) readFixedCell(dialect_.widths[0]);
    } else if (!rest_.empty()) {
      char* const start = out_;
      for (const int width : dialect_.widths) readFixedCell(width);
      std::replace(start, out_, '\r', '\n');
    }
    rest_ = whole;
  }

  // False if the row ends in a later piece.
  bool readRow(int firstLine) {
    const char* const start = rest_.data();
    row_ = {static_cast<std::int32_t>(result_.bounds.size() - 1), 0, 0, line_};
    if (line_ >= firstLine) {
      if (dialect_.reader == TextReader::Genfromtxt) {
        readTrimmedLine();
      } else if (!readDelimitedCells()) {
        return false;
      }
    }
    skipLine();
    requireShort(rest_.data() - start);
    // A spreadsheet writes an empty row as bare delimiters.
    if (row_.count == 0 || (isTable() && row_.count > 1 && row_.filled == 0)) {
      result_.bounds.resize(row_.firstCell + 1);
    } else {
      result_.rows.push_back(row_);
    }
    return true;
  }

  const Piece& piece_;
  const Dialect& dialect_;
  SplitText& result_;
  std::array<bool, 256> mayEndCell_{};
  bool takesPlainCells_;
  std::string_view rest_;
  char* out_;
  int line_;
  Row row_{};
};

}  // namespace

SplitText splitRows(const Piece& piece, const Dialect& dialect, int firstLine, int maxRows) {
  SplitText result;
  Tokenizer(piece, dialect, result).run(firstLine, maxRows);
  return result;
}

}  // namespace nd::io
