#pragma once

#include "core/tensor.h"

namespace nd {

bool arrayEqual(const Tensor& a, const Tensor& b, bool equalNan = false);
// Where |a - b| <= atol + rtol * |b|, or the two are the same infinity.
Tensor isclose(const Tensor& a, const Tensor& b, const Tensor& rtol, const Tensor& atol, bool equalNan);
bool allclose(const Tensor& a, const Tensor& b, const Tensor& rtol, const Tensor& atol, bool equalNan);

}  // namespace nd
