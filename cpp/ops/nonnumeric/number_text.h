// Single numbers as text and back, as NumPy's casts do it.
#pragma once

#include <string>
#include <string_view>

#include "core/dtype.h"

namespace nd {

// Sets the text to Python's `str` of the NumPy scalar: "True", "-3", "0.1", "1e+16" or "(1+2j)". A float has the fewest
// digits that give it back. Narrow floats that NumPy lacks are spelled as float32.
void spellNumber(DType dtype, const char* item, std::string& text);
inline std::string spellNumber(DType dtype, const char* item) {
  std::string text;
  spellNumber(dtype, item, text);
  return text;
}

// Reads text as Python's `bool`, `int`, `float` or `complex` would. A ValueError if it is no such number, and an
// OverflowError for an integer that does not fit. The text may be changed.
void readNumber(std::string& text, DType dtype, char* item);

}  // namespace nd
