#pragma once

#include <optional>
#include <utility>

#include "core/tensor.h"

namespace nd {

// 0, 1, ..., count - 1.
Tensor iota(Index count, DType dtype = Type::Int32);

// With no `stop`, from 0 to `start`.
Tensor arange(const Tensor& start, const MaybeTensor& stop, const MaybeTensor& step, std::optional<DType> dtype);

// The samples, along a new axis, and their spacing.
std::pair<Tensor, Tensor> linspace(const Tensor& start, const Tensor& stop, std::int64_t count, bool endpoint,
                                   std::optional<DType> dtype = std::nullopt, int axis = 0);

}  // namespace nd
