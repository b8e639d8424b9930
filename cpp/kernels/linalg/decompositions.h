// Decompositions of stacks of matrices, in double precision. They are written on Eigen, in eigen/.
// Every input and output is contiguous and in C order. A function that returns false has met a matrix that it cannot
// decompose.
#pragma once

#include "runtime/index.h"

namespace nd::kernels {

// None of the sizes is 0. Outputs are complex where the input is, unless they are said to be real or complex.
struct MatrixStack {
  const char* data;
  Index count;
  Index rows;
  Index columns;
  bool isComplex;
};

// x and b have `width` columns; without b, x is the inverse. The result for a singular matrix is NaN.
bool solveSystems(const MatrixStack& a, const char* b, Index width, char* x);
// With `logarithms`, which are real, `values` receives only the signs.
void findDeterminants(const MatrixStack& a, char* values, char* logarithms);
// With k the shorter side, `lower` has k columns and `upper` k rows. Row i of a is row order[i] of their product.
void factorLu(const MatrixStack& a, char* lower, char* upper, int* order);

struct Triangle {
  bool isLower;
  bool hasUnitDiagonal;
};
// Reads one triangle. x has `width` columns, and holds the right-hand sides on entry.
bool solveTriangularSystems(const MatrixStack& a, Triangle triangle, Index width, char* x);

// The result for a matrix with an infinity or a NaN is NaN, unless the matrix is diagonal.
void exponentiate(const MatrixStack& a, char* results);

// Reads the lower triangle.
bool factorCholesky(const MatrixStack& a, char* lower);

// `packed` and `factors` are as LAPACK's geqrf leaves them. q, which may be null, has `width` columns.
void factorQr(const MatrixStack& a, char* packed, char* factors, char* q, Index width);

// The values are real and descend; for a matrix that fails they are NaN. u and vh may be null together.
bool findSingularValues(const MatrixStack& a, char* values, char* u, char* vh, bool isFull);

// Reads the lower triangle. The values are real and ascend, and `vectors` may be null.
bool findHermitianEigenvalues(const MatrixStack& a, char* values, char* vectors);
// The input is finite. Both outputs are complex, and `vectors` may be null.
bool findEigenvalues(const MatrixStack& a, char* values, char* vectors);

}  // namespace nd::kernels
