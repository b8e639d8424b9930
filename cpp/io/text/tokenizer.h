// Splits UTF-8 text into rows of cells, one piece of a file at a time.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/tensor.h"

namespace nd::io {

inline constexpr Index kMaxRowBytes = Index{1} << 26;
inline constexpr int kMaxColumns = 1 << 20;

// Whose rules apply. The readers differ in what counts as an empty row and in how a value is spelled.
enum class TextReader : std::uint8_t { Loadtxt, Genfromtxt, Table };

struct Dialect {
  TextReader reader = TextReader::Loadtxt;
  std::string delimiter;    // Empty for any run of white space.
  std::vector<int> widths;  // For genfromtxt, in characters, in place of a delimiter.
  bool repeatsWidth = false;
  std::vector<std::string> comments;  // None may be empty.
  std::string quote;                  // Empty if there is none.
  bool strips = false;                // Whether a cell loses the white space outside its quotes.
};

// As the rows of js/io/text/cells.ts.
struct Row {
  std::int32_t firstCell;
  std::int32_t count;
  std::int32_t filled;  // The count without the empty cells at the end.
  std::int32_t line;    // From 1. A row with a quoted line break has several, and this is the first.
};

// Cell i lies between bounds[i] and bounds[i + 1] of the text, which has no quotes or delimiters left.
struct Cells {
  const char* text;
  const std::int32_t* bounds;
  std::span<const Row> rows;

  // Empty beyond the end of the row.
  [[gnu::always_inline]] std::string_view at(const Row& row, int column) const {
    if (column >= row.count) return {};
    const std::int32_t* const bound = bounds + row.firstCell + column;
    return {text + bound[0], static_cast<std::size_t>(bound[1] - bound[0])};
  }
};

struct Piece {
  std::string_view text;
  int line;  // The one that the text starts with.
  bool isLast;
};

struct SplitText {
  std::string text;
  std::vector<std::int32_t> bounds = {0};
  std::vector<Row> rows;
  Index consumed = 0;  // The next piece must start with the bytes after these.
  int nextLine = 0;

  Cells cells() const { return {text.data(), bounds.data(), rows}; }
};

// Gives up to `maxRows` whole rows, from `firstLine` on. It stops before a faulty row, and fails if that is the first.
SplitText splitRows(const Piece& piece, const Dialect& dialect, int firstLine, int maxRows);

}  // namespace nd::io
