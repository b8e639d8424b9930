// Adding and removing elements along an axis. Without an axis, the tensor is flattened first.
#pragma once

#include <optional>
#include <string>
#include <variant>

#include "core/tensor.h"

namespace nd {

// A slice, or a position, positions or a mask.
using Places = std::variant<std::string, Tensor>;

Tensor append(const Tensor& a, const Tensor& values, std::optional<int> axis);
Tensor insert(const Tensor& a, const Places& places, const Tensor& values, std::optional<int> axis);
Tensor withoutPlaces(const Tensor& a, const Places& places, std::optional<int> axis);
// A view without the zeros at the front ("f"), the back ("b") or both ("fb") of the axes, which default to all.
Tensor trimZeros(const Tensor& a, const std::string& ends = "fb", const std::optional<Axes>& axes = std::nullopt);

}  // namespace nd
