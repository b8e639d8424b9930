// The operations in which blocked decompositions spend their time, on top of the threaded GEMM.
#pragma once

#include <complex>
#include <cstdint>

#include "runtime/index.h"

namespace nd::kernels {

using Complex = std::complex<double>;

// The part of a matrix that counts. The rest is taken as zero, whatever the memory holds.
enum class Part : std::uint8_t { All, Lower, Upper };

// A matrix of doubles or complex doubles, with strides in items.
template <class T>
struct MatrixView {
  T* data;
  Index rows;
  Index columns;
  Index rowStride;
  Index columnStride;
  bool isConjugated = false;
  Part part = Part::All;
  bool hasUnitDiagonal = false;

  T& at(Index row, Index column) const { return data[row * rowStride + column * columnStride]; }

  MatrixView transposed() const {
    const Part mirrored = part == Part::All ? part : part == Part::Lower ? Part::Upper : Part::Lower;
    return {data, columns, rows, columnStride, rowStride, isConjugated, mirrored, hasUnitDiagonal};
  }

  MatrixView block(Index row, Index column, Index height, Index width) const {
    return {data + row * rowStride + column * columnStride, height, width, rowStride, columnStride, isConjugated};
  }

  MatrixView triangle(Part side, bool unitDiagonal = false) const {
    return {data, rows, columns, rowStride, columnStride, isConjugated, side, unitDiagonal};
  }
};

// Copies the items as they lie in memory. The two have the same sizes.
template <class T>
void copyMatrix(const MatrixView<T>& target, const MatrixView<T>& source);

// c += factor * a * b, where a and b are whole matrices. One of c's strides is 1. If c is a triangle, it is square and
// the rest of it may end up with any values.
template <class T>
void addProduct(const MatrixView<T>& c, const MatrixView<T>& a, const MatrixView<T>& b, T factor);

// c = a * b.
template <class T>
void setProduct(const MatrixView<T>& c, const MatrixView<T>& a, const MatrixView<T>& b);

// Replaces b with the solution of triangle * x = b. One of b's strides is 1.
template <class T>
void solveTriangular(const MatrixView<T>& triangle, const MatrixView<T>& b);

}  // namespace nd::kernels
