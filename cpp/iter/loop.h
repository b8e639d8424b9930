#pragma once

#include "core/dtype.h"

namespace nd {

// Up to three inputs and one output.
inline constexpr int kMaxOperands = 4;

// An inner loop. The inputs come first, each contiguous or, with a stride of 0, one item repeated.
// The output comes last and is contiguous. It may be an input, but overlaps none in any other way.
using Loop = void (*)(char* const* data, const Index* strides, Index count);

// Combines `count` contiguous items, at least one, into the single item at `result`.
using Fold = void (*)(const char* items, Index count, char* result);

// Converts `count` contiguous items between numeric dtypes.
using Cast = void (*)(DType from, DType to, const char* source, char* target, Index count);

}  // namespace nd
