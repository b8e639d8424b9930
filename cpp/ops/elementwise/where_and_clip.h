#pragma once

#include "core/tensor.h"

namespace nd {

Tensor where(const Tensor& condition, const Tensor& yes, const Tensor& no);
// target[mask] = source[mask], after both are broadcast to the target. It converts whatever the loss.
void copyWhere(const Tensor& target, const Tensor& source, const Tensor& mask);
Tensor clip(const Tensor& a, const MaybeTensor& min, const MaybeTensor& max, const MaybeTensor& out = {});

}  // namespace nd
