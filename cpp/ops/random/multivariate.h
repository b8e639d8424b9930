// Distributions of vectors, which lie along a last axis after those of `size`.
#pragma once

#include <string>

#include "ops/random/parameters.h"

namespace nd::random {

// `method` is "svd", "eigh" or "cholesky". Unless `check` is "ignore", a covariance that is
// not symmetric and positive semidefinite to within `tolerance` is a ValueError.
Tensor multivariateNormal(Source& bits, const Tensor& mean, const Tensor& covariance, const Size& size,
                          const std::string& check, double tolerance, const std::string& method);

Tensor dirichlet(Source& bits, const Tensor& alpha, const Size& size);
// For a Generator, `trials` and the other axes of `chances` broadcast.
Tensor multinomial(Source& bits, const Tensor& trials, const Tensor& chances, const Size& size);
// `method` is "marginals" or "count".
Tensor multivariateHypergeometric(Source& bits, const Tensor& colors, std::int64_t taken, const Size& size,
                                  const std::string& method);

}  // namespace nd::random
