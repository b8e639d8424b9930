#pragma once

#include "runtime/index.h"

namespace nd::kernels {

// Reverses each of `count` neighbouring numbers of 2, 4 or 8 bytes, in place. They need not be aligned.
void swapBytes(char* numbers, Index count, Index width);
// Turns every byte that is not 0 into 1.
void clampToBools(char* bytes, Index count);

}  // namespace nd::kernels
