#pragma once

#include <span>

#include "iter/plane.h"

namespace nd {

// Tensors larger than this are taken to be out of the cache.
inline constexpr Index kCachedBytes = Index{1} << 20;

// If one plane of a tile runs across the others, reads a byte from each of their cache lines. The processor cannot
// foresee such a walk and wasm has no prefetch, but loads that nothing waits for overlap in the same way.
void warmUp(std::span<const Plane> planes, Extent extent);

}  // namespace nd
