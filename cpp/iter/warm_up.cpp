#include "iter/warm_up.h"

#include <algorithm>
#include <cstdlib>

namespace nd {

void warmUp(std::span<const Plane> planes, Extent extent) {
  constexpr Index kCacheLine = 64;
  const auto runsAcross = [](const Plane& plane) { return std::abs(plane.columnStride) >= kCacheLine; };
  if (extent.rows == 1 || std::ranges::none_of(planes, runsAcross)) return;
  for (const Plane& plane : planes) {
    const bool turned = runsAcross(plane);
    const Index lines = turned ? extent.columns : extent.rows;
    const Index last = (turned ? extent.rows : extent.columns) - 1;
    const Index lineStride = turned ? plane.columnStride : plane.rowStride;
    const Index stride = turned ? plane.rowStride : plane.columnStride;
    if (stride == 0 || std::abs(stride) >= kCacheLine) continue;
    const Index step = kCacheLine / std::abs(stride);
    for (Index line = 0; line < lines; ++line) {
      const volatile char* start = plane.data + line * lineStride;
      for (Index item = 0; item < last + step; item += step) static_cast<void>(+start[std::min(item, last) * stride]);
    }
  }
}

}  // namespace nd
