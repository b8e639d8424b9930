#pragma once

#include <cstdint>
#include <span>

#include "core/dtype.h"

namespace nd::kernels {

// The slot of each contiguous real value among evenly spaced edges, of which there are at least two: slot i is from
// edge i - 1 up to edge i, the last edge included. What lies outside them, and NaN, gets slot 0.
void findEvenSlots(DType dtype, const char* values, std::span<const double> edges, std::span<std::int32_t> slots);

// Adds one, or its weight, to the total of each slot named. The slots must be in range.
void countSlots(std::span<const std::int32_t> slots, std::span<std::int32_t> totals);
void weighSlots(std::span<const std::int32_t> slots, const double* weights, std::span<double> totals);

}  // namespace nd::kernels
