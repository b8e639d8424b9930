#pragma once

#include <optional>
#include <vector>

#include "core/tensor.h"

namespace nd {

struct UniqueOptions {
  bool index = false;    // Where each value first occurs.
  bool inverse = false;  // For each item, the place of its value.
  bool counts = false;
  std::optional<int> axis = std::nullopt;  // The layers along it count as the items.
  bool equalNan = true;
};

// The distinct values in order, and then those of the three int32 results that are asked for.
std::vector<Tensor> unique(const Tensor& a, const UniqueOptions& options = {});

Tensor isin(const Tensor& elements, const Tensor& tests, bool invert = false);
// The common values and, if asked for, where they first occur in each.
std::vector<Tensor> intersect1d(const Tensor& a, const Tensor& b, bool assumeUnique, bool returnIndices);
Tensor union1d(const Tensor& a, const Tensor& b);
Tensor setdiff1d(const Tensor& a, const Tensor& b, bool assumeUnique);
Tensor setxor1d(const Tensor& a, const Tensor& b, bool assumeUnique);

}  // namespace nd
