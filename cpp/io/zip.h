// The records of a zip file, as PKWARE's APPNOTE lays them out. Moving the bytes between them is JavaScript's part.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace nd::io {

namespace zip {

inline constexpr std::string_view kLocalMagic = "PK\3\4";
inline constexpr std::string_view kDescriptorMagic = "PK\7\x08";
inline constexpr std::string_view kEntryMagic = "PK\1\2";
inline constexpr std::string_view kEndMagic = "PK\5\6";
inline constexpr std::string_view kEnd64Magic = "PK\6\6";
inline constexpr std::string_view kLocatorMagic = "PK\6\7";
inline constexpr std::size_t kEnd64Bytes = 56;

inline constexpr int kEncryptedFlag = 1;
inline constexpr int kDescriptorFlag = 1 << 3;
inline constexpr int kUtf8Flag = 1 << 11;
inline constexpr int kStored = 0;
inline constexpr int kDeflated = 8;
inline constexpr int kZip64Extra = 1;

}  // namespace zip

struct ZipMember {
  std::string name;  // UTF-8.
  bool isDeflated;
  std::uint32_t crc;
  std::int64_t packedSize;
  std::int64_t size;
  std::int64_t start;  // Of its local header.
};

struct ZipEntry {
  ZipMember member;
  std::uint32_t nameCrc;  // Of the name's bytes, which the local header must repeat.
  std::int64_t limit;     // Where the next member or the directory starts.
  std::string refusal;    // Why it cannot be read, if it cannot.
};

struct ZipDirectory {
  std::int64_t start;
  std::int64_t size;
  std::int64_t shift;  // Added to the archive's offsets. It is where the archive starts, if it was joined to another.
};

// From the last 65,633 bytes of the file, or all of a shorter one, finds where the tail must start to hold all end
// records. That is earlier only if a ZIP64 record has extensible data.
std::int64_t zipTailStart(std::string_view bytes, std::int64_t fileSize);
// Finds the directory from that tail.
ZipDirectory findZipDirectory(std::string_view bytes, std::int64_t fileSize);
// Checks that the bytes before a shifted archive are the end of another. If they are not, it is the content of a member
// of an archive that has been cut short.
void requireArchiveEnd(std::string_view before);
std::vector<ZipEntry> readZipDirectory(std::string_view bytes, const ZipDirectory& directory);

struct LocalLengths {
  int name;
  int extra;
};
// From the 30 bytes that every local header starts with.
LocalLengths readLocalHeader(std::string_view bytes);

// Members are below 4 GiB, as tensors are. A deflated one's CRC and sizes follow its data, in a descriptor.
std::string writeLocalHeader(const ZipMember& member);
std::string writeDescriptor(const ZipMember& member);
std::string writeZipEntry(const ZipMember& member);
std::string writeZipEnd(std::int64_t count, std::int64_t directoryStart, std::int64_t directorySize);

}  // namespace nd::io
