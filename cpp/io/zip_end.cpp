// Finds the directory of a zip file from its end records.
#include <algorithm>
#include <optional>

#include "io/bytes.h"
#include "io/zip.h"
#include "runtime/error.h"

namespace nd::io {
namespace {

using namespace zip;

constexpr std::int64_t kEndBytes = 22;
constexpr std::int64_t kLocatorBytes = 20;
constexpr std::int64_t kEnd64 = kEnd64Bytes;
constexpr std::int64_t kTailBytes = kEnd64 + kLocatorBytes + kEndBytes + 65535;
constexpr std::int64_t kMaxDirectoryBytes = 1 << 27;

[[noreturn]] void failNoDirectory() {
  fail(ErrorKind::Format, "truncated or corrupt: the archive does not end with a zip directory");
}

// The last bytes of a file, addressed by their positions in the file.
struct Tail {
  std::string_view bytes;
  std::int64_t end;

  std::int64_t start() const { return end - std::ssize(bytes); }
  std::int64_t number(std::int64_t at, int width) const { return readSize(bytes, at - start(), width); }
  bool has(std::string_view magic, std::int64_t at) const {
    return at >= start() && at <= end && bytes.substr(at - start()).starts_with(magic);
  }
  // The position of the last end record that starts before a position.
  std::optional<std::int64_t> endRecordBefore(std::int64_t position) const {
    for (std::int64_t at = std::min(position - 1, end - kEndBytes); at >= std::max(start(), end - kTailBytes); --at) {
      if (has(kEndMagic, at)) return at;
    }
    return std::nullopt;
  }
};

// Where the ZIP64 record that belongs to an end record should be, if it has one.
std::optional<std::int64_t> locateEnd64(const Tail& tail, std::int64_t endAt) {
  const std::int64_t locator = endAt - kLocatorBytes;
  if (!tail.has(kLocatorMagic, locator)) return std::nullopt;
  // The locator's offset is wrong in a joined archive, and is needed only if extensible data follows the record.
  const std::int64_t adjacent = locator - kEnd64;
  return tail.has(kEnd64Magic, adjacent) ? adjacent : std::min(tail.number(locator + 8, 8), adjacent);
}

// The directory that the end record at `at` describes, or nothing if there is none before it, as for bytes that only
// look like an end record. Like NumPy, this ignores the disk numbers.
std::optional<ZipDirectory> readEnd(const Tail& tail, std::int64_t at) {
  std::int64_t size = tail.number(at + 12, 4);
  std::int64_t offset = tail.number(at + 16, 4);
  if (const auto end64 = locateEnd64(tail, at); end64 && tail.has(kEnd64Magic, *end64)) {
    at = *end64;
    size = tail.number(at + 40, 8);
    offset = tail.number(at + 48, 8);
  }
  const std::int64_t start = at - size;
  if (start < 0) return std::nullopt;
  if (start != offset && size > 0 && start >= tail.start() && !tail.has(kEntryMagic, start)) return std::nullopt;
  return ZipDirectory{start, size, start - offset};
}

}  // namespace

std::int64_t zipTailStart(std::string_view bytes, std::int64_t fileSize) {
  const Tail tail = {bytes, fileSize};
  const auto endAt = tail.endRecordBefore(fileSize);
  const auto end64 = endAt ? locateEnd64(tail, *endAt) : std::nullopt;
  return end64 && *end64 >= 0 && fileSize - *end64 <= kMaxDirectoryBytes ? std::min(*end64, tail.start())
                                                                         : tail.start();
}

ZipDirectory findZipDirectory(std::string_view bytes, std::int64_t fileSize) {
  const Tail tail = {bytes, fileSize};
  std::optional<ZipDirectory> found;
  std::int64_t foundAt = 0;
  for (auto at = tail.endRecordBefore(fileSize); at; at = tail.endRecordBefore(*at)) {
    const std::optional<ZipDirectory> directory = readEnd(tail, *at);
    if (!directory) continue;
    // The last record counts, unless it is part of the comment of an earlier one.
    const std::int64_t commentEnd = *at + kEndBytes + tail.number(*at + 20, 2);
    if (!found || (foundAt < commentEnd && (directory->shift == 0 || commentEnd == fileSize))) {
      found = directory;
      foundAt = *at;
    }
    if (directory->shift == 0) break;
  }
  if (!found) failNoDirectory();
  if (found->size > kMaxDirectoryBytes) {
    fail(ErrorKind::Format, "its directory of {} bytes is too large: the limit is 128 MiB", found->size);
  }
  return *found;
}

void requireArchiveEnd(std::string_view before) {
  const std::size_t at = before.rfind(kEndMagic);
  if (at == std::string_view::npos || std::ssize(before.substr(at)) < kEndBytes) failNoDirectory();
  const std::size_t commentEnd = at + kEndBytes + readNumber(before, at + 20, 2);
  if (before.find(kLocalMagic, commentEnd) != std::string_view::npos) failNoDirectory();
}

}  // namespace nd::io
