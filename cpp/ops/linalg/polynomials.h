// Polynomials as their coefficients, the highest power first.
#pragma once

#include <optional>
#include <string>
#include <variant>

#include "core/tensor.h"
#include "ops/linalg/decompositions.h"

namespace nd {

Tensor polyval(const Tensor& coefficients, const Tensor& x);
// Real if the coefficients and all roots are.
Tensor roots(const Tensor& coefficients);
// The coefficients. With `full`, lstsq's other results and the tolerance follow them; with `covariance` (true or
// "unscaled"), their covariance does.
linalg::OneOrSeveral polyfit(const Tensor& x, const Tensor& y, int degree, std::optional<double> rcond, bool full,
                             const MaybeTensor& weights, const std::variant<std::string, bool>& covariance);

}  // namespace nd
