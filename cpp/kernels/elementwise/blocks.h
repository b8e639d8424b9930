#pragma once

#include <cstdint>

#include "runtime/index.h"

namespace nd::kernels {

// The vector part of an inner loop. Each input moves on by its step, 16 bytes or 0, for every vector read from it.
using BlockLoop = void (*)(char* const* data, const Index* steps, Index blocks);

struct BlockLayout {
  std::uint8_t inputs;
  std::uint8_t inputSize;
  std::uint8_t outputSize;
  std::uint8_t blockShift;  // A block has 2 to this power items.
};

// Makes an inner loop of a vector part. Repeated inputs are spread over a vector and the tail is padded to a whole
// block, so every item passes through the same instructions and no loop needs a scalar twin.
void runBlocks(BlockLoop loop, BlockLayout layout, char* const* data, const Index* strides, Index count);

}  // namespace nd::kernels
