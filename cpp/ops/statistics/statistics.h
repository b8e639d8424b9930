#pragma once

#include <utility>

#include "ops/reduction/reductions.h"

namespace nd {

// high - low, where high is not the lesser. For signed integers it is unsigned, and so cannot overflow.
Tensor distance(const Tensor& low, const Tensor& high);
Tensor ptp(const Tensor& a, const MaybeAxes& axes, const MaybeTensor& out, bool keepdims);

// Weights for the whole of `a`, or for the given axes in their order, as a view that broadcasts to `a`.
Tensor alignedWeights(const Tensor& weights, const Tensor& a, const MaybeAxes& axes);
// The weighted mean, and the sum of the weights in the same shape.
std::pair<Tensor, Tensor> average(const Tensor& a, const MaybeAxes& axes, const MaybeTensor& weights, bool keepdims);

struct CovarianceOptions {
  MaybeTensor more = std::nullopt;  // Further variables.
  bool rowsAreVariables = true;
  std::optional<DType> dtype = std::nullopt;
  double ddof = 1;
  MaybeTensor frequencies = std::nullopt;
  MaybeTensor reliabilities = std::nullopt;
};

Tensor cov(const Tensor& m, const CovarianceOptions& options = {});
Tensor corrcoef(const Tensor& m, const CovarianceOptions& options = {});

}  // namespace nd
