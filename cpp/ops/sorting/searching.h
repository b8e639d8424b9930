#pragma once

#include <cstdint>
#include <utility>

#include "core/tensor.h"

namespace nd {

// Where a value goes among items equal to it.
enum class Side : std::uint8_t { Left, Right };

// For each value, the place in the sorted vector `a` at which inserting it keeps the order, as int32.
// With a sorter, it is a[sorter] that is sorted.
Tensor searchsorted(const Tensor& a, const Tensor& values, Side side = Side::Left, const MaybeTensor& sorter = {});
Tensor digitize(const Tensor& x, const Tensor& bins, bool right);

// The values cast to a dtype, and a mask of those that the cast kept exactly.
std::pair<Tensor, Tensor> convertedExactly(const Tensor& values, DType dtype);

}  // namespace nd
