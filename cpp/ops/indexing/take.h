// Copies of the elements that positions or conditions pick.
#pragma once

#include <optional>
#include <vector>

#include "ops/indexing/index_plan.h"
#include "ops/indexing/positions.h"

namespace nd {

// Without an axis, the positions are in the flattened tensor.
Tensor take(const Tensor& a, const Tensor& indices, std::optional<int> axis = std::nullopt, const MaybeTensor& out = {},
            IndexMode mode = IndexMode::Raise);
Tensor takeAlongAxis(const Tensor& a, const Tensor& indices, std::optional<int> axis = -1);
Tensor compress(const Tensor& condition, const Tensor& a, std::optional<int> axis, const MaybeTensor& out = {});
Tensor extract(const Tensor& condition, const Tensor& a);
Tensor choose(const Tensor& indices, const std::vector<Tensor>& choices, const MaybeTensor& out, IndexMode mode);
Tensor select(const std::vector<Tensor>& conditions, const std::vector<Tensor>& choices, const Tensor& fallback);

// The elements that takeAlongAxis reads and putAlongAxis writes.
IndexPlan planAlongAxis(const Tensor& a, const Tensor& indices, std::optional<int> axis);
// The elements at positions in C order, whatever the tensor's layout.
IndexPlan planFlat(const Tensor& a, const Tensor& indices, IndexMode mode = IndexMode::Raise);

}  // namespace nd
