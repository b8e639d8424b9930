// The complex Schur form. Eigen's loses up to nine digits on some permutation matrices, whose sweeps reach subnormal
// numbers.
#pragma once

#include "kernels/linalg/matrix_view.h"

namespace nd::kernels {

// A matrix that is zero below its subdiagonal, with items of at most about its size, and the unitary basis in which it
// stands for another. Without rows in the basis, only the eigenvalues are kept right.
struct SchurForm {
  MatrixView<Complex> form;
  MatrixView<Complex> basis;

  // Makes the form triangular by the QR iteration. False if that does not converge.
  bool triangularize() const;
  // Makes the 2 x 2 block at (at, at) triangular, with its eigenvalue `value` first.
  void splitBlock(Index at, Complex value) const;
};

}  // namespace nd::kernels
