#pragma once

#include <cstdint>
#include <string_view>

namespace nd::io {

enum class FileKind : std::uint8_t { Npy, Npz };

inline constexpr std::string_view kNpyMagic = "\x93NUMPY";

// Checks how a file starts, and if it is something else throws a FormatError that says what.
void requireFileKind(FileKind kind, std::string_view start);

}  // namespace nd::io
