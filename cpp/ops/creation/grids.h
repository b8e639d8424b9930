// Coordinates on grids, and samples on a logarithmic scale.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/tensor.h"

namespace nd {

Tensor logspace(const Tensor& start, const Tensor& stop, std::int64_t count, bool endpoint, const Tensor& base,
                std::optional<DType> dtype = std::nullopt, int axis = 0);
Tensor geomspace(const Tensor& start, const Tensor& stop, std::int64_t count, bool endpoint,
                 std::optional<DType> dtype = std::nullopt, int axis = 0);

// `indexing` is "xy", which swaps the first two axes, or "ij".
std::vector<Tensor> meshgrid(const std::vector<Tensor>& vectors, bool copies, bool sparse, const std::string& indexing);
// Each vector along an axis of its own, so that together they broadcast to a grid.
std::vector<Tensor> openGrid(const std::vector<Tensor>& vectors);
// The same, broadcast and stacked along a new first axis.
Tensor denseGrid(const std::vector<Tensor>& vectors, DType dtype);
// An open grid that indexes every combination of the positions, or of the true elements of masks.
std::vector<Tensor> crossIndex(const std::vector<Tensor>& selections);

}  // namespace nd
