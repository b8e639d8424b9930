// For the plans that work through other plans, by way of rows in scratch memory.
#pragma once

#include "core/item.h"
#include "kernels/fft/pack.h"
#include "kernels/fft/plan.h"
#include "runtime/function_ref.h"
#include "runtime/storage.h"

namespace nd::kernels::fft {

// Uninitialised rows, one after another. A MemoryError if they are too large.
struct Scratch {
  Scratch(Extent extent, Index itemsize);

  Storage storage;
  Plane plane;
};

template <class Item>
HWY_INLINE Item itemAt(const Plane& plane, Index row, Index column) {
  return loadItem<Item>(plane.data + row * plane.rowStride + column * plane.columnStride);
}

template <class Item>
HWY_INLINE void setItem(const Plane& plane, Index row, Index column, Item value) {
  storeItem(plane.data + row * plane.rowStride + column * plane.columnStride, value);
}

// Cuts a batch into parts that suit the cache. Short rows are shared among threads; long ones each use them all.
void forEachPart(const Batch& batch, Index length, FunctionRef<void(const Batch&)> visit);

// Visits ranges of columns that cover every row.
void forEachRun(Extent extent, FunctionRef<void(Index row, Index begin, Index end)> visit);

// The first item of a half spectrum is real, and for an even length so is the last. This removes what rounding left.
template <class T>
void clearImaginaryEnds(const Batch& batch, Index length) {
  const Plane imaginary = {batch.to.data + sizeof(T), batch.to.rowStride, batch.to.columnStride};
  for (Index row = 0; row < batch.rows; ++row) {
    setItem<T>(imaginary, row, 0, 0);
    if (length % 2 == 0) setItem<T>(imaginary, row, length / 2, 0);
  }
}

}  // namespace nd::kernels::fft
