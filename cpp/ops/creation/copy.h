#pragma once

#include <optional>
#include <string>

#include "core/tensor.h"

namespace nd {

// How a new tensor's axes lie in memory: rows first, columns first, or like those of its source.
enum class Order : std::uint8_t { C, F, Keep };

// NumPy's 'C', 'F', 'K' or 'A', which depends on the tensor. Anything else is a ValueError.
Order orderNamed(std::string_view name, const Tensor& source);
// The view with its axes in reverse, which turns Fortran order into C order.
Tensor reversedAxes(const Tensor& tensor);

// target[...] = source: broadcasts, converts whatever the loss, and is safe when the two overlap.
void assign(const Tensor& target, const Tensor& source);

// Uninitialised, with the source's shape.
Tensor emptyLike(const Tensor& source, DType dtype, Order order = Order::Keep);
// Always a new tensor.
Tensor astype(const Tensor& source, DType dtype, Order order = Order::Keep);
Tensor copy(const Tensor& source, Order order = Order::C);

// These copy only if they must.
Tensor converted(const Tensor& source, DType dtype);
// In C order, and aligned, so that `items` can be used.
Tensor contiguous(const Tensor& source, DType dtype);
Tensor contiguous(const Tensor& source);

// A ValueError unless `out` is writable and has this shape.
void requireOutput(const Tensor& out, const Shape& shape);
// Finishes a function that has an `out` parameter.
Tensor deliver(const Tensor& result, const MaybeTensor& out, Casting casting = Casting::SameKind);

}  // namespace nd
