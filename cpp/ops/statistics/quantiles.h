#pragma once

#include <string_view>

#include "ops/reduction/reductions.h"

namespace nd {

struct QuantileOptions {
  MaybeAxes axes = std::nullopt;
  MaybeTensor out = std::nullopt;
  bool keepdims = false;
  bool skipsNan = false;  // Otherwise one NaN makes the result NaN.
  std::string_view method = "linear";
  MaybeTensor weights = std::nullopt;
};

Tensor median(const Tensor& a, const QuantileOptions& options = {});
// The axes of `q` come first in the result.
Tensor quantile(const Tensor& a, const Tensor& q, const QuantileOptions& options = {});
Tensor percentile(const Tensor& a, const Tensor& q, const QuantileOptions& options = {});

}  // namespace nd
