// White space in UTF-8, as Python's `str.isspace` knows it.
#pragma once

#include <string_view>

namespace nd::io {

// The bytes in the space that the text starts with, or 0.
std::size_t spaceLength(std::string_view text);

std::string_view withoutTrailingSpace(std::string_view text);
std::string_view stripped(std::string_view text);

// False for every byte that is part of a space, and for some others.
inline bool isVisibleAscii(char c) { return static_cast<signed char>(c) > ' '; }

}  // namespace nd::io
