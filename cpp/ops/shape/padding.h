#pragma once

#include <optional>
#include <string>

#include "core/tensor.h"

namespace nd {

// The widths, and each option that is a tensor, broadcast to a (before, after) pair for every axis.
// An option that the mode has no use for is a ValueError.
Tensor pad(const Tensor& a, const Tensor& widths, const std::string& mode = "constant",
           const MaybeTensor& constantValues = {}, const MaybeTensor& endValues = {},
           const MaybeTensor& statLengths = {}, const std::optional<std::string>& reflectType = std::nullopt);

}  // namespace nd
