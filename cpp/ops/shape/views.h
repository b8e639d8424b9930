// Functions that give another view of the same elements, and copy only where no view will do.
#pragma once

#include <optional>
#include <vector>

#include "core/tensor.h"
#include "ops/creation/copy.h"

namespace nd {

// One length may be -1. With `copies` true the result is always new, and with false it never is.
Tensor reshape(const Tensor& a, const Shape& shape, Order order = Order::C, std::optional<bool> copies = std::nullopt);
Tensor ravel(const Tensor& a, Order order = Order::C);
Tensor transpose(const Tensor& a, const std::optional<Axes>& axes = std::nullopt);
Tensor squeeze(const Tensor& a, const std::optional<Axes>& axes = std::nullopt);
// The axes must have a length of 1.
Tensor withoutAxes(const Tensor& a, AxisSet axes);
Tensor expandDims(const Tensor& a, const Axes& axes);
// Read-only, since its elements share memory.
Tensor broadcastTo(const Tensor& a, const Shape& shape);
Shape broadcastAll(const std::vector<Shape>& shapes);

}  // namespace nd
