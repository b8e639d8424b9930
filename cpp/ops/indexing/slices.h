#pragma once

#include <cstdint>
#include <string_view>

namespace nd {

// The positions that a slice takes from an axis. They have 64 bits, because a file's axis can be that long.
struct SliceRange {
  std::int64_t start;
  std::int64_t count;
  std::int64_t step;
};

// Applies text such as "1:-1:2" to a length by Python's rules. An IndexError if it is no slice.
SliceRange resolveSlice(std::string_view text, std::int64_t length);

// Counts a negative index from the end. An IndexError if it is not whole or out of range.
std::int64_t resolvePosition(double index, std::int64_t length, int axis);

}  // namespace nd
