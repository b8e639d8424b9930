#include "iter/walk.h"

#include <algorithm>
#include <cstdlib>

#include "runtime/thread_pool.h"

namespace nd {

Walk::Walk(const Shape& shape, std::span<const Tensor* const> tensors, AxisSet axes)
    : operands_(static_cast<int>(tensors.size())) {
  for (int axis = shape.size() - 1; axis >= 0; --axis) {
    if (shape[axis] == 1 || !axes[axis]) continue;
    Axis& added = axes_[ndim_++] = {shape[axis], {}};
    for (int operand = 0; operand < operands_; ++operand) {
      const Tensor& tensor = *tensors[operand];
      const int own = axis - (shape.size() - tensor.ndim());
      if (own >= 0 && tensor.shape(own) != 1) added.strides[operand] = tensor.stride(own);
    }
  }
  merge();
}

void Walk::merge() {
  const auto continues = [this](const Axis& inner, const Axis& outer) {
    for (int operand = 0; operand < operands_; ++operand) {
      if (outer.strides[operand] != std::int64_t{inner.strides[operand]} * inner.length) return false;
    }
    return true;
  };
  int kept = 0;
  for (int axis = 0; axis < ndim_; ++axis) {
    if (axes_[axis].length == 1) continue;
    if (kept > 0 && continues(axes_[kept - 1], axes_[axis])) {
      axes_[kept - 1].length *= axes_[axis].length;
    } else {
      axes_[kept++] = axes_[axis];
    }
  }
  for (ndim_ = kept; ndim_ < 2; ++ndim_) axes_[ndim_] = {1, {}};
}

void Walk::followMemoryOf(int operand) {
  if (rows().length == 1) return;
  // A broadcast axis says nothing about memory, and goes outermost.
  const auto distance = [&](int axis) { return static_cast<std::size_t>(std::abs(axes_[axis].strides[operand])) - 1; };
  for (int next = 1; next < ndim_; ++next) {
    for (int axis = next; axis > 0 && distance(axis) < distance(axis - 1); --axis) {
      std::swap(axes_[axis], axes_[axis - 1]);
    }
  }
  merge();
}

void Walk::cutForSpeed(Index capacity) {
  constexpr Index kSquareSide = 64;
  constexpr Index kCacheLine = 64;
  const Index side = capacity >= 4 * kSquareSide * kSquareSide ? 2 * kSquareSide : kSquareSide;
  int partner = 1;
  Index width = capacity;
  if (columns().length * rows().length < kSquareSide) {
    // A tile this small would not repay its set-up, so the longest axis makes the rows.
    for (int axis = 2; axis < ndim_; ++axis) {
      if (axes_[axis].length > axes_[partner].length) partner = axis;
    }
  } else {
    for (int operand = 0; operand < operands_; ++operand) {
      Index nearest = std::abs(columns().strides[operand]);
      if (nearest < kCacheLine) continue;
      for (int axis = 1; axis < ndim_; ++axis) {
        const Index distance = std::abs(axes_[axis].strides[operand]);
        if (distance == 0 || distance >= nearest) continue;
        nearest = distance;
        partner = axis;
        width = std::min(capacity, std::max(side, capacity / axes_[axis].length));
      }
    }
  }
  std::swap(axes_[1], axes_[partner]);
  cut(width, capacity);
}

void Walk::cutInOrder(Index capacity) { cut(capacity, capacity); }

void Walk::cut(Index width, Index capacity) {
  const Index positions = count();
  if (positions == 0) return;
  tileExtent_.columns = std::min(width, columns().length);
  tileExtent_.rows = std::min(capacity / tileExtent_.columns, rows().length);
  tileGrid_ = {divideRoundingUp(rows().length, tileExtent_.rows),
               divideRoundingUp(columns().length, tileExtent_.columns)};
  tileCount_ = positions / (rows().length * columns().length) * tileGrid_.count();
}

Index Walk::count() const {
  std::size_t positions = 1;
  for (int axis = 0; axis < ndim_; ++axis) positions *= axes_[axis].length;
  return static_cast<Index>(positions);
}

Offsets Walk::offsetsFrom(int firstAxis, Index number) const {
  Offsets offsets{};
  for (int axis = firstAxis; number > 0; ++axis) {
    const Index step = axis == ndim_ - 1 ? number : number % axes_[axis].length;
    number = axis == ndim_ - 1 ? 0 : number / axes_[axis].length;
    for (int operand = 0; operand < kMaxOperands; ++operand) offsets[operand] += step * axes_[axis].strides[operand];
  }
  return offsets;
}

Tile Walk::tile(Index number) const {
  if (number == 0) return {{}, tileExtent_};
  const Index column = number % tileGrid_.columns * tileExtent_.columns;
  const Index row = number / tileGrid_.columns % tileGrid_.rows * tileExtent_.rows;
  Tile tile = {
      offsetsFrom(2, number / tileGrid_.count()),
      {std::min(tileExtent_.rows, rows().length - row), std::min(tileExtent_.columns, columns().length - column)}};
  for (int operand = 0; operand < kMaxOperands; ++operand) {
    tile.offsets[operand] += row * rows().strides[operand] + column * columns().strides[operand];
  }
  return tile;
}

void Walk::forEachTile(double workPerItem, FunctionRef<void(const Tile&)> visit) const {
  if (tileCount_ == 0) return;
  const double workPerTile = workPerItem * static_cast<double>(count()) / static_cast<double>(tileCount_);
  parallelRanges(tileCount_, workPerTile, [&](Index begin, Index end) {
    for (Index number = begin; number < end; ++number) visit(tile(number));
  });
}

void forEachOuter(std::initializer_list<const Tensor*> tensors, AxisSet inner, double workPerVisit,
                  FunctionRef<void(const Addresses&)> visit) {
  const Walk walk((*tensors.begin())->shape(), tensors, ~inner);
  parallelRanges(walk.count(), workPerVisit, [&](Index begin, Index end) {
    Addresses addresses{};
    for (Index number = begin; number < end; ++number) {
      const Offsets offsets = walk.position(number);
      for (int operand = 0; const Tensor* tensor : tensors) {
        addresses[operand] = tensor->data() + offsets[operand];
        ++operand;
      }
      visit(addresses);
    }
  });
}

}  // namespace nd
