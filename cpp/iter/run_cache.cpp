#include "iter/run_cache.h"

#include <algorithm>

namespace nd {

char* RunCache::cover(Index offset, Index bytes) {
  // A few extra items are computed, since interleaved results next ask for the neighbours of the last one.
  constexpr Index kSlack = 32;
  const Index first = offset / source_.itemsize;
  const Index end = divideRoundingUp(offset + bytes, source_.itemsize);
  if (first < first_ || end > end_) {
    // A long run is computed only for a sequential reader, since one that jumps would not use it.
    const Index wanted = std::max(end - first + kSlack, first <= end_ ? source_.goodRun : 0);
    items_.reset();
    first_ = first;
    end_ = first + std::min(wanted, source_.size - first);
    items_ = source_.run(first_, end_ - first_);
  }
  return items_->data() + (offset - first_ * source_.itemsize);
}

Plane RunCache::read(Index offset, const Plane& plane, Extent extent, Index itemsize, char* buffer) {
  const Index rowBytes = (extent.columns - 1) * plane.columnStride + itemsize;
  const Index bytes = (extent.rows - 1) * plane.rowStride + rowBytes;
  if (extent.rows == 1 || bytes <= source_.goodRun * source_.itemsize) {
    return {cover(offset, bytes), plane.rowStride, plane.columnStride};
  }
  const Plane gathered = flatPlane(buffer, extent, itemsize);
  for (Index row = 0; row < extent.rows; ++row) {
    copyPlane({buffer + row * gathered.rowStride, 0, itemsize},
              {cover(offset + row * plane.rowStride, rowBytes), 0, plane.columnStride}, {1, extent.columns}, itemsize);
  }
  return gathered;
}

}  // namespace nd
