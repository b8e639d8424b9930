// Views that move, reverse, add or cross axes.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "core/tensor.h"
#include "ops/common/any_integer.h"

namespace nd {

Tensor moveaxis(const Tensor& a, const Axes& source, const Axes& destination);
// Moves an axis so that it lies before the one that was at `start`.
Tensor rollaxis(const Tensor& a, int axis, int start);
Tensor swapaxes(const Tensor& a, int first, int second);
Tensor matrixTranspose(const Tensor& a);
Tensor flip(const Tensor& a, const std::optional<Axes>& axes = std::nullopt);
Tensor rot90(const Tensor& a, AnyInteger turns, const Axes& axes);
// Read-only, as in NumPy. The diagonal is the last axis.
Tensor diagonal(const Tensor& a, std::int64_t offset = 0, int axis1 = 0, int axis2 = 1);
// The same elements, to be written.
Tensor writableDiagonal(const Tensor& a, std::int64_t offset = 0, int axis1 = 0, int axis2 = 1);
// Those that were stretched are read-only.
std::vector<Tensor> broadcastArrays(const std::vector<Tensor>& tensors);
Tensor slidingWindowView(const Tensor& a, const Shape& window, const std::optional<Axes>& axes, bool writeable = false);

// With axes of length 1 in front, until there are `ndim`. A literal stays one.
Tensor withLeadingAxes(const Tensor& a, int ndim);
Tensor atleast3d(const Tensor& a);
// A vector as a tensor of `ndim` axes, all but one of length 1.
Tensor alongAxis(const Tensor& vector, int axis, int ndim);
// For `axis=None`, the flattened tensor and 0; otherwise the tensor, with at least one axis, and the checked axis.
std::pair<Tensor, int> flatOrAlong(const Tensor& a, std::optional<int> axis);

// A ValueError if the tensor has fewer axes.
void requireAxes(const Tensor& a, int ndim);

}  // namespace nd
