#pragma once

#include <string>
#include <string_view>

namespace nd {

void appendUtf8(std::string& text, char32_t codePoint);
// Each malformed byte becomes U+FFFD. Lone surrogates pass, since both JavaScript and Python strings can hold them.
std::u32string decodeUtf8(std::string_view text);

}  // namespace nd
