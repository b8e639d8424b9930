#pragma once

#include <span>

#include "core/dtype.h"

namespace nd::kernels {

// Recursive filters of one order, applied one after another, each in transposed direct form II. A section is order + 1
// coefficients of the numerator and then as many of the denominator, whose first is taken to be 1.
struct Cascade {
  const char* coefficients;
  Index sections;
  Index order;
};

// One signal. `state` holds `order` items for each section, and is updated.
struct FilterLine {
  const char* input;
  char* output;
  char* state;
};

// What the lines of one call have in common. The strides are in bytes.
struct FilterLayout {
  Index length;
  Index inputStride;
  Index outputStride;
};

// For float64 or complex128, and an order of at least 1. It takes one or two lines, and two real ones share vectors.
void runCascade(DType dtype, const Cascade& cascade, const FilterLayout& layout, std::span<const FilterLine> lines);

}  // namespace nd::kernels
