#include "io/text/spaces.h"

namespace nd::io {

std::size_t spaceLength(std::string_view text) {
  static constexpr std::string_view kOtherSpaces[] = {"\xC2\x85", "\u00A0", "\u1680", "\u2028",
                                                      "\u2029",   "\u202F", "\u205F", "\u3000"};
  if (text.empty() || isVisibleAscii(text[0])) return 0;
  if ((text[0] >= '\t' && text[0] <= '\r') || (text[0] >= '\x1C' && text[0] <= ' ')) return 1;
  for (const std::string_view space : kOtherSpaces) {
    if (text.starts_with(space)) return space.size();
  }
  return text.substr(0, 3) >= "\u2000" && text.substr(0, 3) <= "\u200A" ? 3 : 0;
}

std::string_view withoutTrailingSpace(std::string_view text) {
  for (std::size_t length = 1; length <= 3 && length <= text.size() && !isVisibleAscii(text.back());) {
    const bool isSpace = spaceLength(text.substr(text.size() - length)) == length;
    if (isSpace) text.remove_suffix(length);
    length = isSpace ? 1 : length + 1;
  }
  return text;
}

std::string_view stripped(std::string_view text) {
  if (text.empty() || (isVisibleAscii(text.front()) && isVisibleAscii(text.back()))) return text;
  while (const std::size_t length = spaceLength(text)) text.remove_prefix(length);
  return withoutTrailingSpace(text);
}

}  // namespace nd::io
