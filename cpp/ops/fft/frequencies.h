#pragma once

#include <optional>

#include "core/tensor.h"

namespace nd {

// The frequency of each item of a transform of `length` samples that are `spacing` apart.
Tensor fftfreq(std::int64_t length, double spacing, DType dtype);
Tensor rfftfreq(std::int64_t length, double spacing, DType dtype);

// Moves the zero frequency to the middle of each axis, and back.
Tensor fftshift(const Tensor& a, const std::optional<Axes>& axes);
Tensor ifftshift(const Tensor& a, const std::optional<Axes>& axes);

}  // namespace nd
