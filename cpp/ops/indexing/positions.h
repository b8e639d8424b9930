// Positions of elements: finding them, keeping them in range, and converting between flat and per-axis ones.
// Every result is int32.
#pragma once

#include <string>
#include <vector>

#include "ops/creation/copy.h"
#include "ops/reduction/reductions.h"

namespace nd {

// What becomes of a position outside its axis.
enum class IndexMode : std::uint8_t { Raise, Wrap, Clip };
IndexMode indexModeNamed(std::string_view name);

// Like checkedPositions, under any mode.
Tensor positionsIn(const Tensor& indices, Index length, IndexMode mode, int axis = 0, Index scale = 1);
// The same for a function whose Raise takes no negative position, and throws a ValueError.
Tensor coordinatesIn(const Tensor& indices, Index length, IndexMode mode);

// Bools that say which elements are not zero, or for strings not empty.
Tensor truthOf(const Tensor& a);
std::vector<Tensor> nonzero(const Tensor& a);
Tensor flatnonzero(const Tensor& a);
Tensor argwhere(const Tensor& a);
Tensor countNonzero(const Tensor& a, const MaybeAxes& axes = std::nullopt, bool keepdims = false);

// There is one mode, or one for each axis.
Tensor ravelMultiIndex(const std::vector<Tensor>& coordinates, const Shape& shape, const std::vector<IndexMode>& modes,
                       Order order = Order::C);
std::vector<Tensor> unravelIndex(const Tensor& indices, const Shape& shape, Order order = Order::C);

}  // namespace nd
