// Products of vectors and tensors, other than matmul and einsum.
#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "core/tensor.h"

namespace nd {

// How many of a's last axes meet b's first, or a's axes and b's axes.
using SummedAxes = std::variant<int, std::vector<Axes>>;

Tensor tensordot(const Tensor& a, const Tensor& b, const SummedAxes& axes);
Tensor dot(const Tensor& a, const Tensor& b, const MaybeTensor& out = {});
Tensor inner(const Tensor& a, const Tensor& b);
Tensor vdot(const Tensor& a, const Tensor& b);
Tensor outer(const Tensor& a, const Tensor& b, const MaybeTensor& out = {});
Tensor kron(const Tensor& a, const Tensor& b);
// `axis`, if given, overrides the other three.
Tensor cross(const Tensor& a, const Tensor& b, int axisA, int axisB, int axisC, std::optional<int> axis);

// These broadcast their other axes. vecdot and vecmat conjugate the first operand.
Tensor vecdot(const Tensor& a, const Tensor& b, const MaybeTensor& out = {}, int axis = -1,
              std::optional<DType> dtype = std::nullopt, bool keepdims = false);
Tensor matvec(const Tensor& matrix, const Tensor& vector, const MaybeTensor& out = {},
              std::optional<DType> dtype = std::nullopt);
Tensor vecmat(const Tensor& vector, const Tensor& matrix, const MaybeTensor& out = {},
              std::optional<DType> dtype = std::nullopt);

Tensor trace(const Tensor& a, std::int64_t offset, int first, int second, std::optional<DType> dtype,
             const MaybeTensor& out = {});

// The complex conjugate; for any other dtype the tensor itself, without a copy.
Tensor conjugated(const Tensor& a);

}  // namespace nd
