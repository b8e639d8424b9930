// Diagonal, triangular and Vandermonde matrices.
#pragma once

#include <optional>
#include <vector>

#include "core/tensor.h"
#include "ops/common/any_integer.h"

namespace nd {

// A matrix with a vector on a diagonal, or that diagonal of a matrix.
Tensor diag(const Tensor& a, std::int64_t offset = 0);
// Ones at and below a diagonal.
Tensor tri(std::int64_t rows, std::optional<std::int64_t> columns, AnyInteger offset, DType dtype = Type::Bool);
// Copies of the last two axes with zeros above, or below, a diagonal.
Tensor tril(const Tensor& a, AnyInteger offset = 0);
Tensor triu(const Tensor& a, AnyInteger offset = 0);
std::vector<Tensor> trilIndices(std::int64_t rows, AnyInteger offset, std::optional<std::int64_t> columns);
std::vector<Tensor> triuIndices(std::int64_t rows, AnyInteger offset, std::optional<std::int64_t> columns);
std::vector<Tensor> diagIndices(std::int64_t length, int ndim);
Tensor vander(const Tensor& x, std::optional<std::int64_t> columns, bool increasing = false);

}  // namespace nd
