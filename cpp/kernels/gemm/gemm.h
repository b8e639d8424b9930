#pragma once

#include "core/dtype.h"
#include "iter/plane.h"

namespace nd::kernels {

// c (rows x columns) from a (rows x depth) and b (depth x columns). The rows of c are contiguous; a and b have any
// strides. None of the three sizes is 0.
struct Product {
  Plane a;
  Plane b;
  Plane c;
  Index rows;
  Index columns;
  Index depth;
  bool accumulates = false;  // Add to c instead of replacing it.
};

// Multiplies matrices of float32, float64, or 32- or 64-bit integers, on several threads if they are large.
// The order of each element's additions depends on the sizes and strides alone.
void multiplyMatrices(DType dtype, const Product& product);

}  // namespace nd::kernels
