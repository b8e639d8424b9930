// Copies that repeat or cycle the elements.
#pragma once

#include <optional>
#include <vector>

#include "core/tensor.h"

namespace nd {

// Without axes, the elements move as if the tensor were flat.
Tensor roll(const Tensor& a, const std::vector<std::int64_t>& shifts, const std::optional<Axes>& axes = std::nullopt);
Tensor tile(const Tensor& a, const Shape& repeats);
Tensor repeat(const Tensor& a, const Tensor& repeats, std::optional<int> axis = std::nullopt);
// The elements in C order, over and over; zeros if there are none.
Tensor resize(const Tensor& a, const Shape& shape);

}  // namespace nd
