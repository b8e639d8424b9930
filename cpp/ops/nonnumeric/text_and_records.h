// The elements of strings, times and records.
#pragma once

#include <string>
#include <vector>

#include "core/tensor.h"

namespace nd {

inline constexpr int kMaxRecordDepth = 16;

inline char32_t characterAt(DType text, const char* item, Index i) {
  return text.type() == Type::Unicode ? loadItem<char32_t>(item + 4 * i) : loadItem<std::uint8_t>(item + i);
}

// The characters of one item of a text dtype, without the NULs at its end. A byte is the character of its number.
std::u32string loadText(DType dtype, const char* item);
// The same as UTF-8, in a string that a loop can use again.
void loadUtf8(DType dtype, const char* item, std::string& text);

// As UTF-8. A number that is no character becomes U+FFFD.
std::string encodeText(std::u32string_view text);

// A view of a record's field. The axes of a subarray come last.
Tensor fieldOf(const Tensor& a, const Field& field);
// A TypeError for another dtype, and a ValueError for an unknown name.
Tensor fieldNamed(const Tensor& a, const std::string& name);

// Records without padding. The first axis of each column runs over them, in C order.
Tensor packRecords(const Shape& shape, const std::vector<std::string>& names, const std::vector<Tensor>& columns);

// As NumPy prints a datetime or timedelta in an array or, if `isAlone`, by itself.
std::string spellTime(DType dtype, std::int64_t count, bool isAlone);
// The strings or times in C order, as NumPy prints them in an array or, if `isAlone`, by themselves.
std::vector<std::string> spellItems(const Tensor& a, bool isAlone);

}  // namespace nd
