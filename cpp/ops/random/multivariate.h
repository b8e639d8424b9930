#pragma once

#include <string>

#include "ops/random/distributions.h"

namespace nd::random {

// Vectors along a last axis. `method` is "svd", "eigh" or "cholesky". Unless `check` is "ignore", a covariance that is
// not symmetric and positive semidefinite to within `tolerance` is a ValueError.
Tensor multivariateNormal(Pcg64& bits, const Tensor& mean, const Tensor& covariance, const Size& size,
                          const std::string& check, double tolerance, const std::string& method);

}  // namespace nd::random
