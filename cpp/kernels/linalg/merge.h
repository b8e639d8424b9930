// The conquering step: two halves that are diagonal, and a vector of weights that couples them, become one diagonal.
#pragma once

#include <vector>

#include "kernels/linalg/bands.h"

namespace nd::kernels {

struct Halves {
  double* values;
  std::vector<double> weights;
  Index split;  // The first column of the second half.
  Basis left;
  Basis right;
  Index splitRow;  // In the bases, the columns of one half are zero above this row, and those of the other from it on.
};

// For diag(values) + weights weights', with the eigenvectors in `right`.
void mergeEigenvalues(Halves halves);
// For diag(values) with the last row of the first half, whose value is 0, replaced by the weights. That column may
// reach into both halves of the bases.
void mergeSingularValues(Halves halves);

}  // namespace nd::kernels
