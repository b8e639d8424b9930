// Any bytes are either refused with a FormatError, or give members that lie inside the file and apart from each other.
#include "io/zip.h"

#include <map>
#include <utility>

#include "io/sniff.h"
#include "require.h"
#include "runtime/error.h"

namespace {

using namespace nd;
using namespace nd::io;

void readMembers(std::string_view file, const ZipDirectory& directory) {
  const std::vector<ZipEntry> entries = readZipDirectory(file.substr(directory.start, directory.size), directory);
  std::map<std::int64_t, std::int64_t> limits;
  for (const ZipEntry& entry : entries) {
    const ZipMember& member = entry.member;
    if (!entry.refusal.empty()) continue;
    require(member.start >= 0 && member.start + member.packedSize < entry.limit, "a member ends before its limit");
    require(entry.limit <= directory.start, "members lie before the directory");
    require(member.size >= 0 && member.size <= 1032 * member.packedSize, "a declared size is possible");
    require(limits.emplace(member.start, entry.limit).second, "members start apart");
  }
  std::int64_t end = 0;
  for (const auto [start, limit] : limits) {
    require(start >= std::exchange(end, limit), "members do not overlap");
    readLocalHeader(file.substr(start, limit - start));
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string_view file(data, size);
  try {
    requireFileKind(FileKind::Npz, file);
    const std::size_t half = size / 2;
    const std::int64_t tailStart = zipTailStart(file.substr(half), std::ssize(file));
    require(tailStart >= 0 && std::cmp_less_equal(tailStart, half), "the tail can only grow, within the file");
    const ZipDirectory directory = findZipDirectory(file, std::ssize(file));
    require(directory.start >= 0 && directory.start + directory.size <= std::ssize(file), "the directory is inside");
    if (directory.shift > 0) requireArchiveEnd(file.substr(0, directory.shift));
    readMembers(file, directory);
  } catch (const Error& error) {
    require(error.kind() == ErrorKind::Format, "a bad archive is a FormatError");
  }
  return 0;
}
