// Loops in which each step may depend on the one before, for the binary functions that are often used that way.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "core/dtype.h"

namespace nd::kernels {

struct SequentialLoops {
  // target[0] = source[0], and then target[i] = f(target[i - 1], source[i]). The two may be the same.
  void (*scan)(const char* source, char* target, Index stride, Index count) = nullptr;
  // For each byte offset in turn, item = f(item, next value).
  void (*update)(char* items, std::span<const std::int32_t> offsets, const char* values, Index valueStride) = nullptr;
};

// Null loops if the elementwise function of that name has none for the dtype.
SequentialLoops sequentialLoops(std::string_view function, DType dtype);

// items[i] = first + i.
void countUpFrom(std::int32_t first, std::span<std::int32_t> items);

}  // namespace nd::kernels
