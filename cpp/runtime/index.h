#pragma once

#include <cstddef>

namespace nd {

// A count, a position or a byte offset. It has 32 bits in wasm, which the 2 GiB limit on a tensor makes enough.
using Index = std::ptrdiff_t;

constexpr Index divideRoundingUp(Index count, Index divisor) { return count == 0 ? 0 : (count - 1) / divisor + 1; }

}  // namespace nd
