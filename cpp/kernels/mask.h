// Loops over a contiguous run of bools.
#pragma once

#include <cstdint>

#include "runtime/index.h"

namespace nd::kernels {

Index countTrue(const char* flags, Index count);

// Writes start + i * step for each true flag i, and returns the end of what it wrote.
std::int32_t* listTrue(const char* flags, Index count, Index start, Index step, std::int32_t* list);

}  // namespace nd::kernels
