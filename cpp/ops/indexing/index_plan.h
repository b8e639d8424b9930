#pragma once

#include <string>
#include <variant>
#include <vector>

#include "core/tensor.h"

namespace nd {

// A new axis, a position, a slice or "...", or a tensor of positions or bools.
using IndexPart = std::variant<std::monostate, double, std::string, Tensor>;

// What an index selects, checked and ready to be read or written.
struct IndexPlan {
  // Shaped like the selection. For a basic index it is the selection itself.
  Tensor view;
  // For an advanced index, int32 byte offsets that broadcast to `view` and move each of its elements to the real one.
  MaybeTensor offsets;
  // The index had a position for every axis and nothing else.
  bool isSingleItem;
  // It is known that no element is selected twice, so the order of writes does not matter.
  bool hasNoRepeats = false;
};

IndexPlan planIndex(const Tensor& a, const std::vector<IndexPart>& index);

// Positions along an axis as int32 in C order, counted from its start and multiplied by `scale`.
// An IndexError if one is not whole or out of range.
Tensor checkedPositions(const Tensor& indices, Index length, int axis, Index scale = 1);

// For each true element of a mask, in C order, the sum of its positions times these strides, as int32.
Tensor offsetsWhere(const Tensor& mask, const Strides& strides);

}  // namespace nd
