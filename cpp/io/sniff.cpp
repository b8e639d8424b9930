#include "io/sniff.h"

#include <algorithm>
#include <optional>

#include "core/python_text.h"
#include "runtime/error.h"

namespace nd::io {
namespace {

using namespace std::string_view_literals;

struct Found {
  const char* description;
  std::optional<FileKind> kind = {};
};

struct Lookalike {
  std::string_view magic;
  Found found;
};

constexpr Found kArchive = {"an .npz archive: use loadNpz or openNpz", FileKind::Npz};
constexpr Found kLfs = {"a Git LFS pointer: fetch the data with `git lfs pull`, or use the address of the raw file"};
constexpr Found kPage = {"an HTML or XML page, such as a server sends for a wrong address or a login"};
constexpr Found kMangled = {"the remains of a .npy that was handled as text"};

constexpr Lookalike kBinaries[] = {
    {kNpyMagic, {"a single .npy array: use load or open", FileKind::Npy}},
    {"PK\3\4", kArchive},
    {"PK\5\6", kArchive},
    {"PK\6\6", kArchive},
    {"\x1F\x8B", {"gzip data: decompress it first"}},
    {"\x89HDF", {"an HDF5 file"}},
    {"\xEF\xBF\xBDNUMPY", kMangled},
    {"\xC2\x93NUMPY", kMangled},
};

// These may follow a byte order mark and blanks.
constexpr Lookalike kTexts[] = {
    {"version https://git-lfs", kLfs},
    {"version https://hawser", kLfs},
    {"/annex/objects/", {"a git-annex pointer: fetch the data with `git annex get`"}},
    {"<!", kPage},
    {"<?", kPage},
    {"<html", kPage},
    {"<HTML", kPage},
};

// Any of these keys may come first in the metadata of a Zarr array or group.
constexpr std::string_view kZarrKeys[] = {R"("zarr_format")", R"("chunks")", R"("chunk_grid")"};

std::string_view withoutLeadingBlanks(std::string_view start) {
  const std::string_view text = start.substr(start.starts_with("\xEF\xBB\xBF") ? 3 : 0);
  return text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
}

std::optional<Found> recognise(std::string_view start) {
  // This goes first, since the header's length in the first bytes can look like any other mark.
  if (start.size() > 8 && start.substr(4, 5) == "\0\0\0\0{"sv && !start.starts_with("PK\3\4")) {
    return Found{"a safetensors file: use loadSafetensors or openSafetensors", FileKind::Safetensors};
  }
  for (const auto& [magic, found] : kBinaries) {
    if (start.starts_with(magic)) return found;
  }
  if (start.size() > 1 && start[0] == '\x80' && start[1] >= 2 && start[1] <= 5) {
    return Found{"a Python pickle: use loadObject, which reads it as data and runs nothing", FileKind::Pickle};
  }
  const std::string_view text = withoutLeadingBlanks(start);
  for (const auto& [magic, found] : kTexts) {
    if (text.starts_with(magic)) return found;
  }
  const auto has = [text](std::string_view key) { return text.find(key) != std::string_view::npos; };
  if (text.starts_with('{') && std::ranges::any_of(kZarrKeys, has)) {
    return Found{"the metadata of a Zarr store: give its folder to openZarr, from ndwasm/zarr"};
  }
  return std::nullopt;
}

bool isText(std::string_view start) {
  const auto isControl = [](unsigned char c) { return c < ' ' && c != '\t' && c != '\n' && c != '\r'; };
  const bool isUtf16 = start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF");
  return isUtf16 || std::ranges::none_of(start, isControl);
}

std::string describeUnknown(std::string_view start) {
  if (withoutLeadingBlanks(start).starts_with('<')) return kPage.description;
  return format(isText(start) ? "text that starts with {}: for a table, use loadTable or loadtxt"
                              : "something that starts with {}",
                excerpt(start.substr(0, 24)));
}

// Whether the file may be of this kind, and ends inside its mark. The reader then reports it as truncated.
bool isCutShort(FileKind kind, std::string_view start) {
  if (kind == FileKind::Safetensors) return start.size() <= 8 && start.ends_with('\0');
  return std::ranges::any_of(
      kBinaries, [&](const Lookalike& known) { return known.found.kind == kind && known.magic.starts_with(start); });
}

}  // namespace

void requireFileKind(FileKind kind, std::string_view start) {
  static constexpr const char* kNames[] = {"a .npy file", "an .npz file", "a safetensors file",
                                           "a .npy, .npz or pickle file", "a text table"};
  const std::optional<Found> found = recognise(start);
  if (found ? found->kind == kind : kind == FileKind::Table) return;
  if (start.empty()) fail(ErrorKind::Format, "the file is empty");
  if (isCutShort(kind, start)) return;
  fail(ErrorKind::Format, "this is not {} but {}", kNames[static_cast<int>(kind)],
       found ? std::string(found->description) : describeUnknown(start));
}

}  // namespace nd::io
