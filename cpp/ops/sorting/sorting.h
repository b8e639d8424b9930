// Every sort is stable, takes any dtype, and puts NaN and NaT last in either direction.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/tensor.h"

namespace nd {

struct SortOptions {
  std::optional<int> axis = -1;  // With none, the tensor is flattened.
  bool descending = false;
  std::optional<std::vector<std::string>> fields = std::nullopt;  // Of a record, to compare before the others.
  // For a partition: the only places along the axis that need their item.
  std::optional<std::vector<std::int64_t>> kth = std::nullopt;
};

Tensor sort(const Tensor& a, const SortOptions& options = {});
Tensor argsort(const Tensor& a, const SortOptions& options = {});
// Sorted along the last axis, and then made complex.
Tensor sortComplex(const Tensor& a);
// The last key is the most significant.
Tensor lexsort(const std::vector<Tensor>& keys, int axis = -1);
// The first k of a sort, and their positions.
std::pair<Tensor, Tensor> topk(const Tensor& a, std::int64_t k, std::optional<int> axis, bool largest);

// The positions that sort a matrix's rows, each compared as a whole.
Tensor orderOfRows(const Tensor& matrix);
// From each row of a matrix, the items that a sort would put at that row's int32 ranks, which must be in range.
// A single row of ranks serves all.
Tensor itemsOfRank(const Tensor& matrix, const Tensor& ranks);
// The items at these int32 positions along the last axis, which must be in range.
Tensor pick(const Tensor& rows, const Tensor& positions);

}  // namespace nd
