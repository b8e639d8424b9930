#include "kernels/linalg/matrix_view.h"

#include <algorithm>
#include <cstdlib>

#include "core/item.h"
#include "kernels/gemm/gemm.h"
#include "runtime/storage.h"
#include "runtime/thread_pool.h"

namespace nd::kernels {
namespace {

// Triangles are halved until they are this small. What lies between the halves is a plain product.
constexpr Index kSmallTriangle = 24;

template <class T>
T valueAt(const MatrixView<T>& matrix, Index row, Index column) {
  if constexpr (kIsComplex<T>) {
    if (matrix.isConjugated) return std::conj(matrix.at(row, column));
  }
  return matrix.at(row, column);
}

// Room for a matrix in C order.
template <class T>
class Scratch {
 public:
  MatrixView<T> allocate(Index rows, Index columns) {
    storage_ = Storage::allocate(rows * columns * static_cast<Index>(sizeof(T)));
    return {reinterpret_cast<T*>(storage_.data()), rows, columns, columns, 1};
  }

  // factor * source, with any conjugation spelled out.
  MatrixView<T> copyOf(const MatrixView<T>& source, T factor) {
    const MatrixView<T> copy = allocate(source.rows, source.columns);
    for (Index row = 0; row < source.rows; ++row) {
      T* const target = &copy.at(row, 0);
      for (Index column = 0; column < source.columns; ++column) target[column] = factor * valueAt(source, row, column);
    }
    return copy;
  }

  // The same, in whichever order reads the source along its memory.
  MatrixView<T> quickCopyOf(const MatrixView<T>& source, T factor) {
    return source.rowStride == 1 ? copyOf(source.transposed(), factor).transposed() : copyOf(source, factor);
  }

 private:
  Storage storage_;
};

template <class T>
Plane planeOf(const MatrixView<T>& matrix) {
  constexpr Index kSize = sizeof(T);
  return {reinterpret_cast<char*>(matrix.data), matrix.rowStride * kSize, matrix.columnStride * kSize};
}

// The rows of c are contiguous. The GEMM has no factor but a sign, so the smaller operand takes any other.
void multiplyRows(const MatrixView<double>& c, MatrixView<double> a, MatrixView<double> b, double factor,
                  bool accumulates) {
  Scratch<double> scaled;
  MatrixView<double>& smaller = a.rows < b.columns ? a : b;
  const Update update = !accumulates ? Update::Replace : factor == -1 ? Update::Subtract : Update::Add;
  if (factor != 1 && update != Update::Subtract) smaller = scaled.quickCopyOf(smaller, factor);
  Product product = {planeOf(a), planeOf(b), planeOf(c), c.rows, c.columns, a.columns, update};
  if (c.part == Part::Upper) product.firstDiagonal = 0;
  multiplyMatrices(Type::Float64, product);
}

MatrixView<double> interleaved(const MatrixView<Complex>& z) {
  return {reinterpret_cast<double*>(z.data), z.rows, 2 * z.columns, 2 * z.rowStride, 1};
}

// (x + iy) b = x b + y (i b), so with each row of b followed by i times that row, one real product does the work.
void multiplyRows(const MatrixView<Complex>& c, MatrixView<Complex> a, const MatrixView<Complex>& b, Complex factor,
                  bool accumulates) {
  Scratch<Complex> left;
  Scratch<Complex> right;
  if (a.isConjugated || a.columnStride != 1) a = left.copyOf(a, 1);
  const MatrixView<Complex> pairs = right.allocate(2 * b.rows, b.columns);
  for (Index row = 0; row < b.rows; ++row) {
    for (Index column = 0; column < b.columns; ++column) {
      const Complex value = factor * valueAt(b, row, column);
      pairs.at(2 * row, column) = value;
      pairs.at(2 * row + 1, column) = {-value.imag(), value.real()};
    }
  }
  multiplyRows(interleaved(c), interleaved(a), interleaved(pairs), 1, accumulates);
}

template <class T>
void multiply(const MatrixView<T>& c, const MatrixView<T>& a, const MatrixView<T>& b, T factor, bool accumulates) {
  if (c.rows == 0 || c.columns == 0) return;
  if (c.columnStride == 1) return multiplyRows(c, a, b, factor, accumulates);
  multiplyRows(c.transposed(), b.transposed(), a.transposed(), factor, accumulates);
}

template <class T>
void addToLowerTriangle(const MatrixView<T>& c, const MatrixView<T>& a, const MatrixView<T>& b, T factor) {
  const Index size = c.rows;
  // The GEMM leaves out what lies beyond the diagonal, but it sees a complex square as a real oblong.
  if (!kIsComplex<T> || size <= kSmallTriangle) return multiply(c.triangle(Part::Lower), a, b, factor, true);
  const Index depth = a.columns;
  const Index first = size / 8 * 4;
  const Index second = size - first;
  const MatrixView<T> bottom = a.block(first, 0, second, depth);
  const MatrixView<T> left = b.block(0, 0, depth, first);
  addToLowerTriangle(c.block(0, 0, first, first), a.block(0, 0, first, depth), left, factor);
  addProduct(c.block(first, 0, second, first), bottom, left, factor);
  addToLowerTriangle(c.block(first, first, second, second), bottom, b.block(0, first, depth, second), factor);
}

// Solves for kWidth columns at once, in a copy whose rows fit the vector registers.
template <Index kWidth, class T>
void substitute(const MatrixView<T>& triangle, const MatrixView<T>& b, Index firstColumn) {
  const Index size = triangle.rows;
  const auto place = [&](Index step) { return triangle.part == Part::Lower ? step : size - 1 - step; };
  alignas(16) double room[kSmallTriangle * kWidth * sizeof(T) / sizeof(double)];
  T* const solved = reinterpret_cast<T*>(room);
  for (Index step = 0; step < size; ++step) {
    const Index row = place(step);
    T rest[kWidth];
    for (Index i = 0; i < kWidth; ++i) rest[i] = b.at(row, firstColumn + i);
#pragma clang loop unroll(disable) vectorize(disable)
    for (Index earlier = 0; earlier < step; ++earlier) {
      const T weight = valueAt(triangle, row, place(earlier));
      for (Index i = 0; i < kWidth; ++i) rest[i] -= weight * solved[earlier * kWidth + i];
    }
    if (!triangle.hasUnitDiagonal) {
      for (T& value : rest) value /= valueAt(triangle, row, row);
    }
    for (Index i = 0; i < kWidth; ++i) solved[step * kWidth + i] = rest[i];
    for (Index i = 0; i < kWidth; ++i) b.at(row, firstColumn + i) = rest[i];
  }
}

template <class T>
void solveSmall(const MatrixView<T>& triangle, const MatrixView<T>& b) {
  constexpr Index kWidth = kIsComplex<T> ? 1 : 8;
  const Index strips = b.columns / kWidth;
  parallelRanges(strips, static_cast<double>(triangle.rows * triangle.rows) * 4, [&](Index begin, Index end) {
    for (Index strip = begin; strip < end; ++strip) substitute<kWidth>(triangle, b, strip * kWidth);
  });
  Index column = strips * kWidth;
  if constexpr (kWidth > 1) {
    for (; column + 2 <= b.columns; column += 2) substitute<2>(triangle, b, column);
  }
  for (; column < b.columns; ++column) substitute<1>(triangle, b, column);
}

}  // namespace

template <class T>
void copyMatrix(const MatrixView<T>& target, const MatrixView<T>& source) {
  if (target.rowStride == 1 && target.columnStride != 1) return copyMatrix(target.transposed(), source.transposed());
  const auto copyColumns = [&](Index first, Index count) {
    copyPlane(shifted(planeOf(target), 0, first), shifted(planeOf(source), 0, first), {target.rows, count}, sizeof(T));
  };
  // A transposition goes by strips, so that a cache line of the source is still there when the next row needs it.
  constexpr Index kWidth = 32;
  if (source.columnStride <= 1 || target.columns <= kWidth) return copyColumns(0, target.columns);
  const double work = static_cast<double>(target.rows) * kWidth / 2;
  parallelRanges(divideRoundingUp(target.columns, kWidth), work, [&](Index begin, Index end) {
    for (Index first = begin * kWidth; first < end * kWidth; first += kWidth) {
      copyColumns(first, std::min(kWidth, target.columns - first));
    }
  });
}

template <class T>
void addProduct(const MatrixView<T>& c, const MatrixView<T>& a, const MatrixView<T>& b, T factor) {
  if (a.columns == 0) return;
  if (c.part == Part::All) return multiply(c, a, b, factor, true);
  if (c.part == Part::Lower) return addToLowerTriangle(c, a, b, factor);
  addToLowerTriangle(c.transposed(), b.transposed(), a.transposed(), factor);
}

template <class T>
void setProduct(const MatrixView<T>& c, const MatrixView<T>& a, const MatrixView<T>& b) {
  if (a.columns > 0) return multiply(c, a, b, T{1}, false);
  T zero = 0;
  copyMatrix(c, {&zero, c.rows, c.columns, 0, 0});
}

template <class T>
void solveTriangular(const MatrixView<T>& triangle, const MatrixView<T>& b) {
  const Index size = triangle.rows;
  if (size <= kSmallTriangle) return solveSmall(triangle, b);
  struct Half {
    Index start;
    Index length;
  };
  const Index cut = size / 8 * 4;
  Half first = {0, cut};
  Half second = {cut, size - cut};
  if (triangle.part == Part::Upper) std::swap(first, second);
  const auto rowsOf = [&](Half half) { return b.block(half.start, 0, half.length, b.columns); };
  const auto solveHalf = [&](Half half) {
    const MatrixView<T> corner = triangle.block(half.start, half.start, half.length, half.length);
    solveTriangular(corner.triangle(triangle.part, triangle.hasUnitDiagonal), rowsOf(half));
  };
  solveHalf(first);
  addProduct(rowsOf(second), triangle.block(second.start, first.start, second.length, first.length), rowsOf(first),
             T{-1});
  solveHalf(second);
}

template void copyMatrix(const MatrixView<double>&, const MatrixView<double>&);
template void copyMatrix(const MatrixView<Complex>&, const MatrixView<Complex>&);
template void addProduct(const MatrixView<double>&, const MatrixView<double>&, const MatrixView<double>&, double);
template void addProduct(const MatrixView<Complex>&, const MatrixView<Complex>&, const MatrixView<Complex>&, Complex);
template void setProduct(const MatrixView<double>&, const MatrixView<double>&, const MatrixView<double>&);
template void setProduct(const MatrixView<Complex>&, const MatrixView<Complex>&, const MatrixView<Complex>&);
template void solveTriangular(const MatrixView<double>&, const MatrixView<double>&);
template void solveTriangular(const MatrixView<Complex>&, const MatrixView<Complex>&);

}  // namespace nd::kernels
