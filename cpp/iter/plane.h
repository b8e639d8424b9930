#pragma once

#include "runtime/index.h"

namespace nd {

// Where the items of a small matrix lie. A tile of a tensor and a buffer that stands in for it are both planes.
struct Plane {
  char* data;
  Index rowStride;
  Index columnStride;
};

struct Extent {
  Index rows;
  Index columns;

  Index count() const { return rows * columns; }
};

inline Plane flatPlane(char* data, Extent extent, Index itemsize) {
  return {data, extent.columns * itemsize, itemsize};
}

// Whether the rows follow each other without a gap, so that the plane is one run of items.
inline bool isFlat(const Plane& plane, Extent extent, Index itemsize) {
  return (extent.columns == 1 || plane.columnStride == itemsize) &&
         (extent.rows == 1 || plane.rowStride == extent.columns * itemsize);
}

// The planes must not overlap.
void copyPlane(const Plane& target, const Plane& source, Extent extent, Index itemsize);

}  // namespace nd
