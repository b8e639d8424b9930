// Writing to the elements that positions or conditions pick. A call that fails has changed nothing.
#pragma once

#include <optional>

#include "ops/indexing/positions.h"

namespace nd {

// The positions are in C order, and the values repeat if there are too few.
void put(const Tensor& a, const Tensor& indices, const Tensor& values, IndexMode mode = IndexMode::Raise);
void putAlongAxis(const Tensor& a, const Tensor& indices, const Tensor& values, std::optional<int> axis);
// A chosen element takes the value at its own position, counted round the values.
void putmask(const Tensor& a, const Tensor& mask, const Tensor& values);
// The chosen elements take the values in turn.
void place(const Tensor& a, const Tensor& mask, const Tensor& values);
void copyto(const Tensor& target, const Tensor& source, Casting casting, const MaybeTensor& mask);
void fillDiagonal(const Tensor& a, const Tensor& values, bool wrap);

}  // namespace nd
