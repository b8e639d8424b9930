#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/tensor.h"

namespace nd {

// The name of a rule that chooses the number of bins, that number as a scalar, or the edges as a vector.
using Bins = std::variant<std::string, Tensor>;
// The lowest and the highest edge. Without them, the least and the greatest value serve.
using BinRange = std::optional<std::vector<Tensor>>;

struct BinEdges {
  Tensor edges;
  bool areEven;
};

// For a vector of values, none of them narrow. Even edges get the dtype that holds the values too, if `likeValues`,
// and otherwise that of the range.
BinEdges binEdges(const Tensor& values, const Bins& bins, const BinRange& range, bool likeValues = true);

}  // namespace nd
