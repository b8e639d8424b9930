#pragma once

#include <vector>

#include "core/dtype.h"

namespace nd::io {

// What turns an item of a file into an item of a tensor: big-endian numbers are swapped, and bools become 0 or 1.
// It covers `count` neighbours of `width` bytes each, from `offset` in the item.
struct ItemDecoding {
  Index offset = 0;
  Index count = 0;  // 0 if there is nothing to do.
  Index width = 0;
  std::vector<ItemDecoding> fields =
      {};  // For a record. Without them, a width of 1 is a bool and any other is swapped.
};

// For one item of any dtype but a record.
ItemDecoding decodingFor(DType dtype, bool isBigEndian);

// Whether any number in the item is big-endian.
bool swapsBytes(const ItemDecoding& decoding);

// Decodes `count` neighbouring items in place.
void decodeItems(const ItemDecoding& decoding, char* items, Index count);

}  // namespace nd::io
