#include <algorithm>
#include <optional>
#include <set>

#include "core/utf8.h"
#include "io/bytes.h"
#include "io/zip.h"
#include "kernels/checksums.h"
#include "runtime/error.h"

namespace nd::io {
namespace {

using namespace zip;

constexpr std::size_t kLocalBytes = 30;
constexpr std::size_t kEntryBytes = 46;
constexpr std::size_t kEndBytes = 22;
constexpr std::size_t kLocatorBytes = 20;
constexpr int kUnicodePathExtra = 0x7075;
constexpr std::int64_t kMaxDirectoryBytes = 1 << 27;
constexpr std::int64_t kMaxDeflateRatio = 1032;

// The upper half of code page 437, in which names are unless a flag says UTF-8.
constexpr std::u16string_view kCodePage437 =
    u"ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐"
    u"└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00A0";
static_assert(kCodePage437.size() == 128);

[[noreturn]] void failCorrupt(const char* fault) { fail(ErrorKind::Format, "the archive is corrupt: {}", fault); }

// Capped far above any file, so that sums of a few are exact here and in JavaScript.
std::int64_t readSize(std::string_view bytes, std::size_t position, int width) {
  return static_cast<std::int64_t>(std::min(readNumber(bytes, position, width), std::uint64_t{1} << 50));
}

// Nothing if what seems an end record at this position contradicts itself.
std::optional<ZipDirectory> readEnd(std::string_view tail, std::size_t at, std::int64_t tailStart) {
  std::int64_t size = readSize(tail, at + 12, 4);
  std::int64_t offset = readSize(tail, at + 16, 4);
  bool isOneDisk = readNumber(tail, at + 4, 4) == 0;
  if (at >= kLocatorBytes + kEnd64Bytes && tail.substr(at - kLocatorBytes).starts_with(kLocatorMagic) &&
      tail.substr(at - kLocatorBytes - kEnd64Bytes).starts_with(kEnd64Magic)) {
    at -= kLocatorBytes + kEnd64Bytes;
    isOneDisk = readNumber(tail, at + 16, 8) == 0;
    size = readSize(tail, at + 40, 8);
    offset = readSize(tail, at + 48, 8);
  }
  // The record of an archive inside a member or a comment counts from another start, and so fails here.
  if (!isOneDisk || offset + size != tailStart + static_cast<std::int64_t>(at)) return std::nullopt;
  return ZipDirectory{offset, size};
}

std::string decodeName(std::string_view bytes, bool isUtf8) {
  if (isUtf8) return std::string(bytes);
  std::string name;
  for (const std::uint8_t byte : bytes) appendUtf8(name, byte < 0x80 ? byte : kCodePage437[byte - 0x80]);
  return name;
}

void readExtras(std::string_view extras, ZipEntry& entry) {
  ZipMember& member = entry.member;
  while (extras.size() >= 4) {
    const std::uint64_t tag = readNumber(extras, 0, 2);
    std::string_view body = extras.substr(4, readNumber(extras, 2, 2));
    extras.remove_prefix(4 + body.size());
    if (tag == kUnicodePathExtra && body.size() > 5 && readNumber(body, 1, 4) == entry.nameCrc) {
      member.name = body.substr(5);
    }
    if (tag != kZip64Extra) continue;
    for (std::int64_t* value : {&member.size, &member.packedSize, &member.start}) {
      if (*value != UINT32_MAX) continue;
      if (body.size() < 8) failCorrupt("a ZIP64 field is too short");
      *value = readSize(body, 0, 8);
      body.remove_prefix(8);
    }
  }
}

std::string refusalOf(const ZipMember& member, std::uint64_t flags, std::uint64_t method) {
  if ((flags & kEncryptedFlag) != 0) return "it is encrypted";
  if (method != kStored && method != kDeflated) {
    return format("it is compressed by zip method {}, and only NumPy's two, stored and deflated, can be read", method);
  }
  if (member.isDeflated ? member.size > member.packedSize * kMaxDeflateRatio : member.size != member.packedSize) {
    return format("it is truncated or corrupt: {} bytes cannot hold the {} that it declares", member.packedSize,
                  member.size);
  }
  return "";
}

ZipEntry takeEntry(std::string_view& bytes) {
  if (bytes.size() < kEntryBytes || !bytes.starts_with(kEntryMagic)) failCorrupt("its directory has a bad entry");
  const std::uint64_t flags = readNumber(bytes, 8, 2);
  const std::uint64_t method = readNumber(bytes, 10, 2);
  const std::size_t nameLength = readNumber(bytes, 28, 2);
  const std::size_t extraLength = readNumber(bytes, 30, 2);
  const std::size_t length = kEntryBytes + nameLength + extraLength + readNumber(bytes, 32, 2);
  if (length > bytes.size()) failCorrupt("its directory is truncated");
  const std::string_view name = bytes.substr(kEntryBytes, nameLength);
  ZipEntry entry = {.member = {.name = decodeName(name, (flags & kUtf8Flag) != 0),
                               .isDeflated = method == kDeflated,
                               .crc = static_cast<std::uint32_t>(readNumber(bytes, 16, 4)),
                               .packedSize = readSize(bytes, 20, 4),
                               .size = readSize(bytes, 24, 4),
                               .start = readSize(bytes, 42, 4)},
                    .nameCrc = kernels::crc32(name),
                    .limit = 0,
                    .refusal = {}};
  readExtras(bytes.substr(kEntryBytes + nameLength, extraLength), entry);
  entry.refusal = refusalOf(entry.member, flags, method);
  bytes.remove_prefix(length);
  return entry;
}

}  // namespace

ZipDirectory findZipDirectory(std::string_view tail, std::int64_t fileSize) {
  const std::int64_t tailStart = fileSize - static_cast<std::int64_t>(tail.size());
  std::optional<ZipDirectory> found;
  for (std::size_t end = tail.size(); end >= kEndBytes && !found; --end) {
    if (tail.substr(end - kEndBytes).starts_with(kEndMagic)) found = readEnd(tail, end - kEndBytes, tailStart);
  }
  if (!found) fail(ErrorKind::Format, "truncated or corrupt: the archive does not end with a zip directory");
  if (found->size > kMaxDirectoryBytes) {
    fail(ErrorKind::Format, "its directory of {} bytes is too large: the limit is 128 MiB", found->size);
  }
  return *found;
}

std::vector<ZipEntry> readZipDirectory(std::string_view bytes, const ZipDirectory& directory) {
  if (static_cast<std::int64_t>(bytes.size()) != directory.size) failCorrupt("its directory is truncated");
  std::vector<ZipEntry> entries;
  std::set<std::int64_t> starts = {directory.start};
  while (!bytes.empty()) {
    ZipEntry& entry = entries.emplace_back(takeEntry(bytes));
    // Members that share bytes are how a small archive unpacks to terabytes.
    if (!starts.insert(entry.member.start).second) entry.refusal = "the archive is corrupt: its members overlap";
  }
  for (ZipEntry& entry : entries) {
    const std::int64_t start = entry.member.start;
    entry.limit = start < directory.start ? *starts.upper_bound(start) : start;
    if (start + static_cast<std::int64_t>(kLocalBytes) + entry.member.packedSize > entry.limit) {
      entry.refusal = "it is truncated or corrupt: its declared size overlaps what follows it in the archive";
    }
  }
  return entries;
}

LocalLengths readLocalHeader(std::string_view bytes) {
  if (bytes.size() < kLocalBytes || !bytes.starts_with(kLocalMagic)) failCorrupt("the member's header is missing");
  return {static_cast<int>(readNumber(bytes, 26, 2)), static_cast<int>(readNumber(bytes, 28, 2))};
}

}  // namespace nd::io
