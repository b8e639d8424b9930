#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/tensor.h"

namespace nd {

Tensor einsum(std::string_view subscripts, const std::vector<Tensor>& operands, const MaybeTensor& out = {},
              std::optional<DType> dtype = std::nullopt, Casting casting = Casting::Safe);

}  // namespace nd
