#pragma once

#include <cstdint>

#include "runtime/index.h"

namespace nd::kernels {

enum class BitOrder : std::uint8_t { Big, Little };

// Between `count` bytes and eight times as many flags, each a byte that is 0 or 1.
void packBits(const char* flags, char* bytes, Index count, BitOrder order);
void unpackBits(const char* bytes, char* flags, Index count, BitOrder order);

}  // namespace nd::kernels
