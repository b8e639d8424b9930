#pragma once

#include <span>

#include "core/tensor.h"
#include "iter/loop.h"

namespace nd {

// An inner loop and what the iterator needs to know to feed it.
struct MapLoop {
  Loop loop;
  std::span<const DType> types;  // What the loop reads and, last, what it writes.
  Cast cast;
  double workPerItem = 1;
};

// Runs a loop at every position of the last tensor, which it writes; the others broadcast to that one.
// An input may be the output itself, but must not overlap it in any other way.
void mapElements(const MapLoop& kernel, std::span<const Tensor* const> tensors);

// Copies and converts. The source broadcasts to the target and must not overlap it.
void copyElements(const Tensor& target, const Tensor& source, Cast cast);

// Uninitialised, with its axes in memory in the order that the inputs agree on, and otherwise in C order.
Tensor emptyFollowing(const Shape& shape, DType dtype, std::span<const Tensor* const> inputs);

// The same, but in the memory of an input if it has that very layout and the host gives it up. A chain of calls then
// stays in one block, and so in the CPU cache. The caller may read that input only through `mapElements`, once.
Tensor overwritingInput(const Shape& shape, DType dtype, std::span<const Tensor* const> inputs);

}  // namespace nd
