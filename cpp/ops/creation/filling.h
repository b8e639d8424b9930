#pragma once

#include <optional>

#include "core/tensor.h"
#include "ops/common/any_integer.h"
#include "ops/creation/copy.h"

namespace nd {

// Uninitialised, in C or F order. As in NumPy, strings of no given length get one character.
Tensor emptyInOrder(const Shape& shape, DType dtype, Order order);
// Sets every byte of every element to zero, and returns the tensor.
Tensor cleared(const Tensor& tensor);
Tensor zeros(const Shape& shape, DType dtype);
// Assigns the value, and returns the tensor.
Tensor filled(const Tensor& tensor, const Tensor& value);
// The dtype defaults to the value's.
Tensor full(const Shape& shape, const Tensor& value, std::optional<DType> dtype = std::nullopt);
Tensor ones(const Shape& shape, DType dtype);
Tensor eye(std::int64_t rows, std::optional<std::int64_t> columns, AnyInteger offset, DType dtype,
           Order order = Order::C);
// A copy of `count` items, or with -1 of all, that start `offset` bytes into a contiguous tensor.
Tensor frombuffer(const Tensor& bytes, DType dtype, std::int64_t count, std::int64_t offset, bool isBigEndian = false);

// Makes every bool in a tensor 0 or 1, which the kernels rely on. For bytes that came from outside.
void normalizeBools(const Tensor& tensor);

}  // namespace nd
