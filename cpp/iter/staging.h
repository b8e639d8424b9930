#pragma once

#include "iter/loop.h"
#include "iter/plane.h"

namespace nd {

// Room for one tile of one operand. A few of them fit the first-level cache together.
struct alignas(64) Buffer {
  static constexpr Index kBytes = 8192;
  char bytes[kBytes];
};

// Brings tiles of a tensor into the dtype and layout that an inner loop takes, and results back.
struct Staging {
  DType held;
  DType wanted;
  Cast cast;

  // The tile as one run of wanted items: where it lies if it is that already, otherwise in `buffer`.
  char* read(const Plane& source, Extent extent, char* buffer) const;
  // Puts one run of wanted items into the tile.
  void write(const Plane& target, Extent extent, char* items) const;
};

}  // namespace nd
