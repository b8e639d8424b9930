#pragma once

#include "core/tensor.h"

namespace nd {

Tensor where(const Tensor& condition, const Tensor& yes, const Tensor& no);
Tensor clip(const Tensor& a, const MaybeTensor& min, const MaybeTensor& max, const MaybeTensor& out = {});

}  // namespace nd
