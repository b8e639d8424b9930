#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "runtime/function_ref.h"

namespace nd::kernels {

// The CRC-32 of zip files. `before` is that of the bytes that came earlier.
std::uint32_t crc32(std::string_view bytes, std::uint32_t before = 0);

// XXH3-128, high half first, of all the bytes that `next` gives before it gives nothing.
std::array<std::uint64_t, 2> xxh3(FunctionRef<std::optional<std::string_view>()> next);

}  // namespace nd::kernels
