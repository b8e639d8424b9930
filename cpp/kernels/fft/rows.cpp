#include "kernels/fft/rows.h"

#include <algorithm>
#include <cmath>

#include "core/shape.h"
#include "runtime/thread_pool.h"

namespace nd::kernels::fft {

Scratch::Scratch(Extent extent, Index itemsize)
    : storage(Storage::allocate(checkedCount({extent.rows, extent.columns}, itemsize) * itemsize)),
      plane(flatPlane(storage.data(), extent, itemsize)) {}

void forEachPart(const Batch& batch, Index length, FunctionRef<void(const Batch&)> visit) {
  constexpr Index kLongRow = 1 << 16;
  constexpr Index kItemsPerPart = 1024;
  const Index height =
      length >= kLongRow ? 1 : kLanes<float> * std::max<Index>(1, kItemsPerPart / kLanes<float> / length);
  const auto visitParts = [&](Index begin, Index end) {
    for (Index row = begin * height; row < end * height; row += height) {
      Batch part = batch;
      part.from.data += row * part.from.rowStride;
      part.to.data += row * part.to.rowStride;
      part.rows = std::min(height, batch.rows - row);
      visit(part);
    }
  };
  if (length >= kLongRow) return visitParts(0, batch.rows);
  parallelRanges(divideRoundingUp(batch.rows, height), static_cast<double>(height * length) * std::log2(2 * length),
                 visitParts);
}

void forEachRun(Extent extent, FunctionRef<void(Index row, Index begin, Index end)> visit) {
  constexpr double kWorkPerItem = 3;
  for (Index row = 0; row < extent.rows; ++row)
    parallelRanges(extent.columns, kWorkPerItem, [&](Index begin, Index end) { visit(row, begin, end); });
}

}  // namespace nd::kernels::fft
