#pragma once

#include <cstdint>

#include "core/dtype.h"

namespace nd::kernels {

inline constexpr Index kHashBlock = 32;

// How many values an item adds to the hash: one for a real number, two for a complex one, and so on.
Index hashValuesPerItem(DType dtype);

// Writes the 64-bit values that stand for contiguous items.
void toHashValues(DType dtype, const char* items, Index count, std::uint64_t* values);

// Turns each block of values, the last perhaps short, into one. `hashes` may be `values`. Returns how many there are.
Index hashBlocks(const std::uint64_t* values, Index count, std::uint64_t* hashes);

}  // namespace nd::kernels
