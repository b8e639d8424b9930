// Eight truths to a byte, and back. `order` is "big" or "little". Without an axis, the tensor is flattened first.
#pragma once

#include <optional>
#include <string>

#include "core/tensor.h"

namespace nd {

Tensor packbits(const Tensor& a, std::optional<int> axis, const std::string& order);
// `count` is the number of bits to give or, if negative, to leave off the end.
Tensor unpackbits(const Tensor& a, std::optional<int> axis, std::optional<std::int64_t> count,
                  const std::string& order);

}  // namespace nd
