#include "core/utf8.h"

#include <bit>
#include <cstdint>

namespace nd {

void appendUtf8(std::string& text, char32_t codePoint) {
  if (codePoint < 0x80) return text.push_back(static_cast<char>(codePoint));
  const int continuations = codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
  text.push_back(static_cast<char>((0xFF80 >> continuations) | (codePoint >> (6 * continuations))));
  for (int i = continuations - 1; i >= 0; --i)
    text.push_back(static_cast<char>(0x80 | ((codePoint >> (6 * i)) & 0x3F)));
}

std::u32string decodeUtf8(std::string_view text) {
  static constexpr char32_t kSmallest[] = {0, 0, 0x80, 0x800, 0x10000};
  std::u32string codePoints;
  while (!text.empty()) {
    const auto lead = static_cast<std::uint8_t>(text[0]);
    const std::size_t length = std::countl_one(lead);
    char32_t codePoint = lead & (0x7F >> length);
    std::size_t used = 1;
    while (used < length && used < text.size() && (text[used] & 0xC0) == 0x80) {
      codePoint = codePoint << 6 | (text[used++] & 0x3F);
    }
    const bool valid = length == 0 || (length > 1 && length <= 4 && used == length && codePoint >= kSmallest[length] &&
                                       codePoint <= 0x10FFFF);
    codePoints.push_back(valid ? codePoint : U'\uFFFD');
    text.remove_prefix(valid ? used : 1);
  }
  return codePoints;
}

}  // namespace nd
