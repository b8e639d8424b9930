#pragma once

#include "kernels/gemm/gemm.h"

namespace nd::kernels {

// Products of one size that lie at even distances, in bytes.
struct Batch {
  Index count = 1;
  Index aStep = 0;
  Index bStep = 0;
  Index cStep = 0;
};

// Whether the operands are best used where they lie, since packing them would take longer than the sums.
bool isSmallProduct(DType dtype, const Product& product);

// For the dtypes of multiplyMatrices, on the calling thread.
void multiplySmallMatrices(DType dtype, const Product& first, const Batch& batch = {});

// The same for complex64 and complex128, an item at a time. It replaces c.
void multiplySmallComplexMatrices(DType dtype, const Product& product);

}  // namespace nd::kernels
