// The rules of an index that hold for tensors and for files alike. They are defined in index_plan.cpp.
#pragma once

#include "ops/indexing/index_plan.h"
#include "runtime/error.h"

namespace nd {

// A position or a tensor, which broadcast together in an advanced index.
bool isPositions(const IndexPart& part);
// How many axes '...' stands for. An IndexError, which shows the shape, if the index cannot fit.
int axesLeftBy(const std::vector<IndexPart>& index, int ndim, const FormatArgument& shape);
void requireIndexType(DType dtype);
// An IndexError if they do not broadcast.
Tensor addIndexOffsets(const Tensor& a, const Tensor& b);

// An axis of a mask must be as long as the axis that it covers, or else empty.
inline bool maskAxisFits(std::int64_t maskLength, std::int64_t length) {
  return maskLength == length || maskLength == 0;
}

}  // namespace nd
