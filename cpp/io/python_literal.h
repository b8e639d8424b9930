#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace nd::io {

// A value written in Python's syntax. Nothing in one is ever run.
struct Literal {
  // Other stands for None and floats, which can only be in parts of a header that are skipped.
  enum class Is : std::uint8_t { Other, Bool, Integer, String, Tuple, List, Dict };

  Is is = Is::Other;
  std::int64_t number = 0;          // It saturates.
  std::string text = {};            // UTF-8.
  std::vector<Literal> items = {};  // A dict's keys and values alternate.

  bool isSequence() const { return is == Is::Tuple || is == Is::List; }
};

struct ParsedLiteral {
  Literal value;
  std::string_view rest;  // The blanks and comments after it.
};

// Reads UTF-8 as ast.literal_eval does, and also Python 2's `3L` and NumPy 2's `np.int64(3)`. Or a FormatError.
ParsedLiteral parseLiteral(std::string_view source);

}  // namespace nd::io
