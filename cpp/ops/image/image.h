// The loops under ndwasm/ndimage, besides those of ops/signal/filtering.h. That entry checks what users pass.
#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "core/tensor.h"

namespace nd {

// Correlates along an axis in float64, wherever the filter fits. `weights` is its first half and its middle, and the
// second half is `sign` times the mirror image of the first.
Tensor correlateMirrored(const Tensor& a, const Tensor& weights, double sign, int axis);

// The numbers of the connected regions of `mask`, which must be false all round its border, and their count. In C
// order, an element touches those that lie `distances` before it.
std::pair<Tensor, int> labelRegions(const Tensor& mask, const Tensor& distances);

// Pillow's resize along one axis. uint8 and float32 keep their dtype, and the others give float64.
Tensor resizeAxis(const Tensor& image, int axis, int length, const std::string& method);

// For splines with the `coefficients` [count, ...grid], the values [count, points] at `coordinates` [axes, points].
Tensor splineValues(const Tensor& coefficients, const Tensor& coordinates, int order, const std::string& mode,
                    double outside);

}  // namespace nd
