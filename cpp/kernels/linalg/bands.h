// The spectra of real tridiagonal and bidiagonal matrices, by divide and conquer (Gu and Eisenstat).
// Eigen has no such solver for the first, and its BDCSVD loses six digits where singular values lie close together.
#pragma once

#include "kernels/linalg/matrix_view.h"

namespace nd::kernels {

// Vectors as columns, in memory too. A basis that is not wanted has no rows.
using Basis = MatrixView<double>;

// Items are at most about `size`, as they are in the condensed form of a normalised matrix.
struct Band {
  double* diagonal;
  double* beside;
  Index size;
};

// Both leave the values on the diagonal, and return false if they did not converge. The bases start as zeros.

// For a symmetric matrix. The values ascend.
bool diagonalizeTridiagonal(const Band& band, const Basis& vectors);
// For an upper bidiagonal matrix. The values descend.
bool diagonalizeBidiagonal(const Band& band, const Basis& left, const Basis& right);

}  // namespace nd::kernels
