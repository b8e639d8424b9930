// Reads a tensor that is never stored whole, a stretch at a time.
#pragma once

#include "core/tensor.h"
#include "iter/plane.h"
#include "runtime/function_ref.h"

namespace nd {

// The elements of a tensor that has no gaps, in the order in which they would lie in memory.
struct Computed {
  Index size;
  Index itemsize;
  Index goodRun;  // How many elements are best asked for at once.
  FunctionRef<Tensor(Index first, Index count)> run;
};

class RunCache {
 public:
  explicit RunCache(const Computed& source) : source_(source) {}

  // The items of a tile, given as `plane` with its data at `offset` bytes into the tensor. They are valid until the
  // next call, and are either in the cache or gathered in `buffer`.
  Plane read(Index offset, const Plane& plane, Extent extent, Index itemsize, char* buffer);

 private:
  char* cover(Index offset, Index bytes);

  const Computed& source_;
  MaybeTensor items_;
  Index first_ = 0;
  Index end_ = 0;
};

}  // namespace nd
