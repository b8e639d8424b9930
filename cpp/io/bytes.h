#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/tensor.h"

namespace nd::io {

// The little-endian number of `width` bytes at a position. The caller has checked that they are there.
std::uint64_t readNumber(std::string_view bytes, std::size_t position, int width);
// The same, capped far above any file, so that sums of a few are exact here and in JavaScript.
std::int64_t readSize(std::string_view bytes, std::size_t position, int width);
void appendNumber(std::string& bytes, std::uint64_t value, int width);

// The memory of a contiguous tensor.
std::string_view bytesOf(const Tensor& tensor);
// A uint8 copy.
Tensor tensorOf(std::string_view bytes);

}  // namespace nd::io
