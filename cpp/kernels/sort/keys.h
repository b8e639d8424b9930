// Every dtype sorts as signed integers, its keys: one for a real number or a time, and several for anything else.
// Equal values have equal keys, the two zeros included, and NaN and NaT come last in either direction.
#pragma once

#include <cstdint>
#include <vector>

#include "core/dtype.h"

namespace nd::kernels {

// One part of each item of an array, and how it becomes a key.
struct KeyColumn {
  enum class Coding : std::uint8_t { Integer, Float, NanParts, Bytes, CodePoints };

  const char* items;
  Index stride;
  Index size;  // Of the part, in bytes.
  Coding coding;
  std::int64_t flip;         // The bits to invert.
  std::int64_t bias = 0;     // Integers: added after that.
  std::int64_t largest = 0;  // Floats: the bits of the largest value that is not NaN,
  std::int64_t nan = 0;      // and of the NaN that stands for all.
};

// The most significant first.
using KeyColumns = std::vector<KeyColumn>;

void appendKeyColumns(KeyColumns& columns, DType dtype, const char* items, Index stride, bool descending = false);
void appendKeyColumns(KeyColumns& columns, const Field& field, const char* records, Index stride, bool descending);

// The keys of the items at `first` plus each position.
void readKeys(const KeyColumn& column, Index first, const std::int32_t* positions, Index count, std::int64_t* keys);

// Whether the items can be rebuilt from their keys, which the functions below need. Those keys are int64 for items of
// 8 bytes and int32 for smaller ones, and the items are contiguous.
inline bool hasSingleKey(DType dtype) { return dtype.isReal() || dtype.isTime(); }

// Returns whether there was a -0.0, whose sign the key loses.
bool encodeKeys(const KeyColumn& column, Index first, Index count, void* keys);
// The items may be the keys themselves if both have the same size.
void decodeKeys(const KeyColumn& column, const void* keys, Index count, char* items);
// Gives the zeros among rearranged items the signs of those in the column, in their first order.
void restoreZeros(const KeyColumn& column, Index first, Index count, char* items);

}  // namespace nd::kernels
