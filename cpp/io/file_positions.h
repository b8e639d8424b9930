#pragma once

#include <cstdint>
#include <vector>

#include "io/npy_header.h"
#include "ops/indexing/index_plan.h"

namespace nd::io {

// Where the items that an index selects lie in a file. This is what planIndex gives for a tensor, but in 64 bits.
struct FilePositions {
  struct Axis {
    std::int64_t length;
    std::int64_t fileStride;
  };

  std::vector<Axis> axes;  // Those that slices and new axes give.
  // Positions in the file, as int64, shaped like the broadcast advanced parts. `axes` are walked from each of them.
  Tensor points;
  int pointsPlace;  // How many of the axes stand before those of the points in the result.
};

FilePositions select(const NpyHeader& header, const std::vector<IndexPart>& index);

}  // namespace nd::io
