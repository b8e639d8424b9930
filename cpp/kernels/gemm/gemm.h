#pragma once

#include <algorithm>
#include <cstdint>

#include "core/dtype.h"
#include "iter/plane.h"

namespace nd::kernels {

// What a product does to the values that c holds.
enum class Update : std::uint8_t { Replace, Add, Subtract };

inline Plane turned(const Plane& plane) { return {plane.data, plane.columnStride, plane.rowStride}; }

inline Plane shifted(const Plane& plane, Index row, Index column) {
  return {plane.data + row * plane.rowStride + column * plane.columnStride, plane.rowStride, plane.columnStride};
}

// c (rows x columns) from a (rows x depth) and b (depth x columns). The rows of c are contiguous; a and b have any
// strides. None of the three sizes is 0. A level is a position along the depth.
struct Product {
  Plane a;
  Plane b;
  Plane c;
  Index rows;
  Index columns;
  Index depth;
  Update update = Update::Replace;
  // Only the items of c with column - row >= firstDiagonal are wanted. The others may end up with any value.
  Index firstDiagonal = -(Index{1} << 30);

  // Parts of the product, from `first` on and at most `most` long.
  Product someRows(Index first, Index most) const {
    const Index count = std::min(most, rows - first);
    return {shifted(a, first, 0), b, shifted(c, first, 0), count, columns, depth, update, firstDiagonal + first};
  }
  Product someColumns(Index first, Index most) const {
    const Index count = std::min(most, columns - first);
    return {a, shifted(b, 0, first), shifted(c, 0, first), rows, count, depth, update, firstDiagonal - first};
  }
  Product someLevels(Index first, Index most) const {
    const Index count = std::min(most, depth - first);
    const Update later = first > 0 && update == Update::Replace ? Update::Add : update;
    return {shifted(a, 0, first), shifted(b, first, 0), c, rows, columns, count, later, firstDiagonal};
  }
};

// Multiplies matrices of float32, float64, or 32- or 64-bit integers, on several threads if they are large.
// The order of each element's additions depends on the sizes and strides alone.
void multiplyMatrices(DType dtype, const Product& product);

}  // namespace nd::kernels
