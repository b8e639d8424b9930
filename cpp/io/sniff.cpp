#include "io/sniff.h"

#include <algorithm>
#include <utility>

#include "core/python_text.h"
#include "runtime/error.h"

namespace nd::io {
namespace {

constexpr const char* kArchive = "an .npz archive: use loadNpz or openNpz";
constexpr const char* kLfs =
    "a Git LFS pointer: fetch the data with `git lfs pull`, or use the address of the raw file";
constexpr const char* kMangled = "one that was damaged by being handled as text";

constexpr std::pair<std::string_view, const char*> kLookalikes[] = {
    {kNpyMagic, "a single .npy array: use load or open"},
    {"PK\3\4", kArchive},
    {"PK\5\6", kArchive},
    {"version https://git-lfs", kLfs},
    {"version https://hawser", kLfs},
    {"/annex/objects/", "a git-annex pointer: fetch the data with `git annex get`"},
    {"<", "an HTML or XML page, such as a server sends for a wrong address or a login"},
    {"\x1F\x8B", "gzip data: decompress it first"},
    {"\x89HDF", "an HDF5 file"},
    {"\xEF\xBF\xBDNUMPY", kMangled},
    {"\xC2\x93NUMPY", kMangled},
};

std::string describe(std::string_view start) {
  std::string_view text = start.substr(start.starts_with("\xEF\xBB\xBF") ? 3 : 0);
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  for (const auto& [magic, description] : kLookalikes) {
    if ((magic == "<" || magic.starts_with('v') ? text : start).starts_with(magic)) return description;
  }
  if (start.size() > 1 && start[0] == '\x80' && start[1] >= 2 && start[1] <= 5) {
    return "a Python pickle, which is never run: in Python, write the array with np.save";
  }
  return format("something that starts with {}", excerpt(start.substr(0, 24)));
}

}  // namespace

void requireFileKind(FileKind kind, std::string_view start) {
  if (start.empty()) fail(ErrorKind::Format, "the file is empty");
  const auto startsLike = [start](std::string_view magic) { return magic.starts_with(start.substr(0, magic.size())); };
  const bool isNpy = kind == FileKind::Npy;
  if (isNpy ? startsLike(kNpyMagic) : startsLike("PK\3\4") || startsLike("PK\5\6") || startsLike("PK\6\6")) return;
  fail(ErrorKind::Format, "this is not {} file but {}", isNpy ? "a .npy" : "an .npz", describe(start));
}

}  // namespace nd::io
