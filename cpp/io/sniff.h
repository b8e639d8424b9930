#pragma once

#include <cstdint>
#include <string_view>

namespace nd::io {

// What a reader expects. js/io/sniff.ts lists them in the same order.
enum class FileKind : std::uint8_t { Npy, Npz, Safetensors, Pickle, Table };

inline constexpr std::string_view kNpyMagic = "\x93NUMPY";

// Checks how a file starts, and if it is something else throws a FormatError that says what, and which call reads it.
// A table has no mark of its own, so anything that is not recognised passes for one.
void requireFileKind(FileKind kind, std::string_view start);

}  // namespace nd::io
