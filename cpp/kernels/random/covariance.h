#pragma once

#include "runtime/index.h"

namespace nd::kernels::random {

// Replaces a square matrix in C order by its left singular vectors, times the roots of their singular values.
// The signs of such vectors are arbitrary, but they decide the samples of a multivariate normal, so these are LAPACK's.
// Returns false if the matrix is not finite, or so large that LAPACK would use another method than the QR iteration.
bool factorAsLapack(double* matrix, Index order);

}  // namespace nd::kernels::random
