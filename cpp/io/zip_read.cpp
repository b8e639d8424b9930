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
constexpr int kUnicodePathExtra = 0x7075;
constexpr std::int64_t kMaxDeflateRatio = 1032;

// The upper half of code page 437, in which names are unless a flag says UTF-8.
constexpr std::u16string_view kCodePage437 =
    u"ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐"
    u"└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00A0";
static_assert(kCodePage437.size() == 128);

[[noreturn]] void failCorrupt(const char* fault) { fail(ErrorKind::Format, "the archive is corrupt: {}", fault); }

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

std::vector<ZipEntry> readZipDirectory(std::string_view bytes, const ZipDirectory& directory) {
  if (static_cast<std::int64_t>(bytes.size()) != directory.size) failCorrupt("its directory is truncated");
  std::vector<ZipEntry> entries;
  std::set<std::int64_t> starts = {directory.start};
  while (!bytes.empty()) {
    ZipEntry& entry = entries.emplace_back(takeEntry(bytes));
    entry.member.start += directory.shift;
    // Overlapping members are refused, since they let a small archive unpack to terabytes (a zip bomb).
    if (!starts.insert(entry.member.start).second) entry.refusal = "the archive is corrupt: its members overlap";
  }
  for (ZipEntry& entry : entries) {
    const std::int64_t start = entry.member.start;
    entry.limit = start < directory.start ? *starts.upper_bound(start) : start;
    if (start < 0) entry.refusal = "the archive is corrupt: the member starts before the file";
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
