#pragma once

#include "core/tensor.h"

namespace nd {

// Scalars that take the dtype of the tensor beside them, as Python's would.
inline Tensor weakInteger(std::int64_t value) { return Tensor::scalar(value, Weak::Integer); }
inline Tensor weakFloat(double value) { return Tensor::scalar(value, Weak::Float); }

// The first element, converted to T.
template <class T>
T valueOf(const Tensor& tensor);

// -1 or 1 if a weak integer lies below or above the range of an integer dtype, and otherwise 0.
int sideOutOfRange(const Tensor& scalar, DType dtype);

// Throws what Python would if the literal's values do not convert to the dtype.
void requireFit(const Tensor& literal, DType dtype);

}  // namespace nd
