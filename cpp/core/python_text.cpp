#include "core/python_text.h"

#include <algorithm>
#include <utility>

#include "core/utf8.h"

namespace nd {
namespace {

// Unicode's controls, formats, separators, surrogates and private uses. Python also escapes what is unassigned.
constexpr std::pair<char32_t, char32_t> kUnprintable[] = {
    {0x0, 0x1F},        {0x7F, 0xA0},         {0xAD, 0xAD},       {0x600, 0x605},     {0x61C, 0x61C},
    {0x6DD, 0x6DD},     {0x70F, 0x70F},       {0x890, 0x891},     {0x8E2, 0x8E2},     {0x1680, 0x1680},
    {0x180E, 0x180E},   {0x2000, 0x200F},     {0x2028, 0x202F},   {0x205F, 0x206F},   {0x3000, 0x3000},
    {0xD800, 0xF8FF},   {0xFDD0, 0xFDEF},     {0xFEFF, 0xFEFF},   {0xFFF0, 0xFFFB},   {0xFFFE, 0xFFFF},
    {0x110BD, 0x110BD}, {0x110CD, 0x110CD},   {0x13430, 0x1343F}, {0x1BCA0, 0x1BCA3}, {0x1D173, 0x1D17A},
    {0x40000, 0xE00FF}, {0xE01F0, 0xFFFFFFFF}};

bool isPrintable(char32_t c) {
  return std::ranges::none_of(kUnprintable, [c](const auto& range) { return range.first <= c && c <= range.second; });
}

void appendEscape(std::string& text, char32_t c) {
  text += '\\';
  if (const std::size_t known = std::u32string_view(U"\t\n\r").find(c); known != std::u32string_view::npos) {
    text += "tnr"[known];
    return;
  }
  const int digits = c < 0x100 ? 2 : c < 0x10000 ? 4 : 8;
  text += "xu U"[digits / 2 - 1];
  for (int digit = digits - 1; digit >= 0; --digit) text += "0123456789abcdef"[(c >> (4 * digit)) & 15];
}

}  // namespace

std::string pythonRepr(std::u32string_view text, bool isBytes) {
  const auto has = [text](char32_t c) { return text.find(c) != std::u32string_view::npos; };
  const char quote = has('\'') && !has('"') ? '"' : '\'';
  std::string spelled = isBytes ? "b" : "";
  spelled += quote;
  for (const char32_t c : text) {
    if (c == '\\' || c == static_cast<char32_t>(quote)) spelled += '\\';
    if (isPrintable(c) && (!isBytes || c < 0x80)) {
      appendUtf8(spelled, c);
    } else {
      appendEscape(spelled, c);
    }
  }
  return spelled + quote;
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kLongest = 100;
  return pythonRepr(decodeUtf8(text.substr(0, kLongest))) + (text.size() > kLongest ? "..." : "");
}

}  // namespace nd
