// Differences and integrals of samples along an axis.
#pragma once

#include <optional>
#include <vector>

#include "core/tensor.h"
#include "ops/common/any_integer.h"

namespace nd {

Tensor diff(const Tensor& a, AnyInteger order = 1, int axis = -1, const MaybeTensor& prepend = {},
            const MaybeTensor& append = {});
// The differences of the flattened tensor, between optional further values.
Tensor ediff1d(const Tensor& a, const MaybeTensor& atEnd, const MaybeTensor& atBegin);

// One derivative for each axis. A spacing is a step or the coordinates; a single step serves every axis.
std::vector<Tensor> gradient(const Tensor& f, const std::vector<Tensor>& spacings, const std::optional<Axes>& axes,
                             int edgeOrder);

// Without coordinates `x`, the samples are `dx` apart.
Tensor trapezoid(const Tensor& y, const MaybeTensor& x, const MaybeTensor& dx, int axis);

// Removes the jumps of more than `threshold` by adding whole periods. They default to half a period and 2 pi.
Tensor unwrap(const Tensor& p, std::optional<double> threshold, int axis, const MaybeTensor& period);

}  // namespace nd
