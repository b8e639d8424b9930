#pragma once

#include "core/tensor.h"

namespace nd {

bool arrayEqual(const Tensor& a, const Tensor& b, bool equalNan = false);
// Whether the two broadcast together, and are then equal.
bool arrayEquiv(const Tensor& a, const Tensor& b);
// Where |a - b| <= atol + rtol * |b|, or the two are the same infinity.
Tensor isclose(const Tensor& a, const Tensor& b, const Tensor& rtol, const Tensor& atol, bool equalNan);
bool allclose(const Tensor& a, const Tensor& b, const Tensor& rtol, const Tensor& atol, bool equalNan);

// Returns the tensor. A ValueError if it holds an infinity or a NaN.
Tensor checkedFinite(const Tensor& a);

}  // namespace nd
