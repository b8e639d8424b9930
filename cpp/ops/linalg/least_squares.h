// What follows from an SVD whose small values count as zero.
#pragma once

#include <optional>
#include <vector>

#include "core/tensor.h"

namespace nd::linalg {

// The solution, the squared residuals, the rank and the singular values.
std::vector<Tensor> lstsq(const Tensor& a, const Tensor& b, std::optional<double> rcond);
// Without a relative tolerance it is the longer side times the dtype's epsilon, here and in matrixRank.
Tensor pinv(const Tensor& a, const MaybeTensor& rtol, bool hermitian);
Tensor matrixRank(const Tensor& a, const MaybeTensor& tol, bool hermitian, const MaybeTensor& rtol);

}  // namespace nd::linalg
