// What follows from an LU decomposition.
#pragma once

#include <optional>
#include <vector>

#include "core/tensor.h"
#include "ops/common/any_integer.h"

namespace nd::linalg {

// b is one vector if it has one axis, and otherwise a stack of matrices.
Tensor solve(const Tensor& a, const Tensor& b);
Tensor inv(const Tensor& a);
// With NaN for each singular matrix, instead of an error.
Tensor inverseOrNan(const Tensor& a);
Tensor det(const Tensor& a);
// The sign and the logarithm of the absolute value.
std::vector<Tensor> slogdet(const Tensor& a);
Tensor tensorinv(const Tensor& a, AnyInteger leadingAxes);
Tensor tensorsolve(const Tensor& a, const Tensor& b, const std::optional<Axes>& movedLast);

}  // namespace nd::linalg
