// Householder reflectors I - factor v v', where v starts with a 1. The rest of each v is kept in a column of a matrix.
#pragma once

#include "kernels/linalg/bands.h"
#include "kernels/linalg/eigen/stacks.h"

namespace nd::kernels {

// Finds the reflector that leaves only the first item, stores it over the others, and returns what that item becomes.
template <class T>
double makeReflector(T* items, Index count, T& factor);

// Multiplies `target` by the product of the adjoint reflectors that lie below diagonal number -shift.
// If it starts as the identity, much of the work can be left out.
template <class T>
void applyReflectors(const Matrix<T>& packed, const Column<T>& factors, Index shift, Matrix<T>& target,
                     bool isIdentity = false);

// QR: leaves R on and above the diagonal, and the reflectors below it.
template <class T>
void factorInPlace(Matrix<T>& matrix, Column<T>& factors);

// For a Hermitian matrix, given by its lower triangle. The reflectors take its place, with a shift of 1.
template <class T>
void tridiagonalize(Matrix<T>& matrix, Column<T>& factors, const Band& band);

// For a matrix that is not wide. The reflectors of its columns take its place, and those of its rows go into `right`,
// with a shift of 1.
template <class T>
void bidiagonalize(Matrix<T>& matrix, Column<T>& leftFactors, Matrix<T>& right, Column<T>& rightFactors,
                   const Band& band);

}  // namespace nd::kernels
