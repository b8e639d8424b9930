// Sums of products over labelled axes: the engine under einsum, tensordot, dot and their relatives.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/tensor.h"

namespace nd {

// A tensor with one character for each axis. Axes with the same label run together.
struct Term {
  Tensor tensor;
  std::string labels;
};

// Multiplies the terms and sums over the labels that are not in `output`, a pair at a time and the cheapest first.
// An axis of length 1 stretches to the length of its label; the lengths must otherwise agree. A single term that needs
// no sum and no conversion gives a view.
Tensor contract(std::vector<Term> terms, const std::string& output, DType dtype);

// The dtype of a product whose operands NumPy makes arrays first, so that a scalar counts with its full width.
DType productType(std::span<const Tensor> operands);

}  // namespace nd
