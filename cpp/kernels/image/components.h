#pragma once

#include <cstdint>
#include <span>

#include "runtime/index.h"

namespace nd::kernels {

// Replaces each item that is not zero with the number of its connected region, and returns how many there are. They
// are numbered from 1, by their first items. An item touches those that lie `distances` before it, which must exist.
std::int32_t labelComponents(std::span<std::int32_t> items, std::span<const std::int32_t> distances);

}  // namespace nd::kernels
