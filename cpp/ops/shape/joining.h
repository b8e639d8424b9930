#pragma once

#include <optional>
#include <vector>

#include "core/tensor.h"

namespace nd {

// Without an axis, the tensors are flattened first.
Tensor concatenate(const std::vector<Tensor>& tensors, std::optional<int> axis = 0, const MaybeTensor& out = {},
                   std::optional<DType> dtype = std::nullopt, Casting casting = Casting::SameKind);
Tensor stack(const std::vector<Tensor>& tensors, int axis = 0, const MaybeTensor& out = {},
             std::optional<DType> dtype = std::nullopt, Casting casting = Casting::SameKind);

}  // namespace nd
