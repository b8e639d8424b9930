#pragma once

#include "ops/reduction/reductions.h"

namespace nd {

Tensor mean(const Tensor& a, const ReduceOptions& options = {});
// The divisor is the number of elements less `ddof`.
Tensor variance(const Tensor& a, const ReduceOptions& options = {}, double ddof = 0);
Tensor standardDeviation(const Tensor& a, const ReduceOptions& options = {}, double ddof = 0);
// The Array API calls ddof `correction`.
double eitherDdof(double ddof, std::optional<double> correction);

}  // namespace nd
