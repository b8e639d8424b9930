#pragma once

#include <cstdint>

#include "runtime/index.h"

namespace nd::kernels {

// The vector part of an inner loop. After each vector that is read from an input, its pointer advances by its step:
// 16 bytes, or 0 for an input that repeats one item.
using BlockLoop = void (*)(char* const* data, const Index* steps, Index blocks);

struct BlockLayout {
  std::uint8_t inputs;
  std::uint8_t inputSize;
  std::uint8_t outputSize;
  std::uint8_t blockShift;  // A block has 2 to this power items.
};

// Makes an inner loop of a vector part. Repeated inputs are spread over a vector and the tail is padded to a whole
// block, so every item passes through the same instructions and no loop needs a scalar version for its tail.
void runBlocks(BlockLoop loop, BlockLayout layout, char* const* data, const Index* strides, Index count);

}  // namespace nd::kernels
