#include <algorithm>
#include <initializer_list>

#include "core/python_text.h"
#include "core/utf8.h"
#include "io/bytes.h"
#include "io/zip.h"
#include "runtime/error.h"

namespace nd::io {
namespace {

using namespace zip;

// 1 January 1980, the first date there is, so that equal tensors give equal files.
constexpr int kDosDateAndTime = 0x21 << 16;
constexpr int kVersion = 20;
constexpr int kZip64Version = 45;
constexpr int kMadeOnUnix = 3 << 8;
constexpr std::int64_t kPermissions = std::int64_t{0100644} << 16;

// A value too large for its width is written as all ones, which sends the reader to the ZIP64 record.
struct Number {
  std::int64_t value;
  int width;
};

std::string pack(std::string_view start, std::initializer_list<Number> numbers) {
  std::string bytes(start);
  for (const auto [value, width] : numbers) {
    appendNumber(bytes, width < 8 && (value >> (8 * width)) != 0 ? -1 : value, width);
  }
  return bytes;
}

// What a local header and a directory entry have in common.
std::string describe(const ZipMember& member, std::size_t extraLength) {
  return pack("", {{member.start >= UINT32_MAX ? kZip64Version : kVersion, 2},
                   {kUtf8Flag | (member.isDeflated ? kDescriptorFlag : 0), 2},
                   {member.isDeflated ? kDeflated : kStored, 2},
                   {kDosDateAndTime, 4},
                   {member.crc, 4},
                   {member.packedSize, 4},
                   {member.size, 4},
                   {static_cast<std::int64_t>(member.name.size()), 2},
                   {static_cast<std::int64_t>(extraLength), 2}});
}

}  // namespace

std::string writeLocalHeader(const ZipMember& member) {
  const auto isForbidden = [](char32_t c) { return c == 0 || (c >= 0xD800 && c <= 0xDFFF); };
  if (member.name.size() > UINT16_MAX || std::ranges::any_of(decodeUtf8(member.name), isForbidden)) {
    fail(ErrorKind::Value, "{} cannot name a member: it is too long, or has a NUL or a lone surrogate",
         excerpt(member.name));
  }
  return std::string(kLocalMagic) + describe(member, 0) + member.name;
}

std::string writeDescriptor(const ZipMember& member) {
  return pack(kDescriptorMagic, {{member.crc, 4}, {member.packedSize, 4}, {member.size, 4}});
}

std::string writeZipEntry(const ZipMember& member) {
  const std::string extra = member.start >= UINT32_MAX ? pack("", {{kZip64Extra, 2}, {8, 2}, {member.start, 8}}) : "";
  const std::string start = pack(kEntryMagic, {{kMadeOnUnix | kZip64Version, 2}}) + describe(member, extra.size());
  return pack(start, {{0, 6}, {kPermissions, 4}, {member.start, 4}}) + member.name + extra;
}

std::string writeZipEnd(std::int64_t count, std::int64_t directoryStart, std::int64_t directorySize) {
  std::string end = pack(kEndMagic, {{0, 4}, {count, 2}, {count, 2}, {directorySize, 4}, {directoryStart, 4}, {0, 2}});
  if (count < UINT16_MAX && directoryStart + directorySize < UINT32_MAX) return end;
  return pack(kEnd64Magic, {{kEnd64Bytes - 12, 8},
                            {kZip64Version, 2},
                            {kZip64Version, 2},
                            {0, 8},
                            {count, 8},
                            {count, 8},
                            {directorySize, 8},
                            {directoryStart, 8}}) +
         pack(kLocatorMagic, {{0, 4}, {directoryStart + directorySize, 8}, {1, 4}}) + end;
}

}  // namespace nd::io
