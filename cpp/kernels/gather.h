#pragma once

#include <cstdint>
#include <span>

#include "runtime/index.h"

namespace nd::kernels {

// A run of items in order, paired with a run of int32 byte offsets that say where each one lies in another tensor.
struct IndexedRun {
  char* items;
  Index itemStride;
  char* indexed;
  Index indexedStride;  // Added on top of each offset.
  const char* offsets;
  Index offsetStride;
  Index count;
};

// Multiplies int32 or int64 positions by `scale`. False if one is negative or not below `length`: the results are then
// void.
template <class T>
bool scalePlainPositions(std::span<const T> positions, Index length, Index scale, std::int32_t* scaled);

// Copies from the indexed places to the items.
void gather(const IndexedRun& run, Index itemsize);
// Copies from the items to the indexed places. Of two with the same place, the later wins.
void scatter(const IndexedRun& run, Index itemsize);

}  // namespace nd::kernels
