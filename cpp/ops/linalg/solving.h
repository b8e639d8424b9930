// The LU decomposition, and what follows from it.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/tensor.h"
#include "kernels/linalg/decompositions.h"
#include "ops/common/any_integer.h"

namespace nd::linalg {

// P, L and U, where P is a matrix or the int32 order of L's rows. With `permutesL`, P L and U.
std::vector<Tensor> lu(const Tensor& a, bool permutesL, bool givesOrder);

// b is one vector if it has one axis, and otherwise a stack of matrices.
Tensor solve(const Tensor& a, const Tensor& b);
// `transposition` is 0 or "N" for a itself, 1 or "T" for its transpose, and 2 or "C" for its conjugate transpose.
Tensor solveTriangular(const Tensor& a, const Tensor& b, const std::variant<std::string, int>& transposition,
                       kernels::Triangle triangle);
Tensor inv(const Tensor& a);
// With NaN for each singular matrix, instead of an error.
Tensor inverseOrNan(const Tensor& a);
Tensor det(const Tensor& a);
// The sign and the logarithm of the absolute value.
std::vector<Tensor> slogdet(const Tensor& a);
// The matrix exponential.
Tensor expm(const Tensor& a);
Tensor tensorinv(const Tensor& a, AnyInteger leadingAxes);
Tensor tensorsolve(const Tensor& a, const Tensor& b, const std::optional<Axes>& movedLast);

}  // namespace nd::linalg
