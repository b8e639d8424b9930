#pragma once

#include <array>
#include <initializer_list>
#include <span>

#include "core/tensor.h"
#include "iter/loop.h"
#include "iter/plane.h"
#include "runtime/function_ref.h"

namespace nd {

// One byte offset or stride for each operand.
using Offsets = std::array<Index, kMaxOperands>;

struct Tile {
  Offsets offsets;
  Extent extent;
};

// The positions of a shape, followed in up to four tensors at once and cut into tiles of two axes.
class Walk {
 public:
  struct Axis {
    Index length;
    Offsets strides;
  };

  // In C order, without the axes of length 1 and with neighbours merged where the strides allow.
  // Each tensor must broadcast to the shape. Only the axes in `axes` are walked.
  Walk(const Shape& shape, std::span<const Tensor* const> tensors, AxisSet axes = AxisSet().set());
  Walk(const Shape& shape, std::initializer_list<const Tensor*> tensors, AxisSet axes = AxisSet().set())
      : Walk(shape, std::span(tensors), axes) {}

  // Gives up C order for the order in which one operand lies in memory.
  void followMemoryOf(int operand);
  // Gives up C order for tiles that suit the cache: square ones where an operand runs across the others.
  void cutForSpeed(Index capacity);
  // Cuts tiles of at most `capacity` positions that keep the order.
  void cutInOrder(Index capacity);

  // The innermost axis, along a tile's columns, and the next, along its rows.
  const Axis& columns() const { return axes_[0]; }
  const Axis& rows() const { return axes_[1]; }
  Index count() const;

  Extent tileExtent() const { return tileExtent_; }
  Index tileCount() const { return tileCount_; }
  Tile tile(Index number) const;
  Plane plane(const Tile& tile, int operand, char* start) const {
    return {start + tile.offsets[operand], rows().strides[operand], columns().strides[operand]};
  }

  // The offsets of one position, counted in the walk's order.
  Offsets position(Index number) const { return offsetsFrom(0, number); }

  // Visits every tile, on several threads if `workPerItem` times the positions is worth it.
  void forEachTile(double workPerItem, FunctionRef<void(const Tile&)> visit) const;

 private:
  void merge();
  void cut(Index columns, Index capacity);
  Offsets offsetsFrom(int firstAxis, Index number) const;

  int operands_;
  int ndim_ = 0;  // At least 2 after merging: axes of length 1 make up the number.
  std::array<Axis, kMaxAxes> axes_;
  Extent tileExtent_ = {1, 1};
  Extent tileGrid_ = {1, 1};
  Index tileCount_ = 0;
};

// The address of one position in each tensor.
using Addresses = std::array<char*, kMaxOperands>;

// Visits each position of the axes that are not in `inner`, for work that takes a whole line or matrix at a time.
// The tensors have the same number of axes, and those outside `inner` broadcast to the first tensor's.
void forEachOuter(std::initializer_list<const Tensor*> tensors, AxisSet inner, double workPerVisit,
                  FunctionRef<void(const Addresses&)> visit);

}  // namespace nd
