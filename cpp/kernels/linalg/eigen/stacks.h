// What the decompositions share: moving matrices between a stack and Eigen, scaling them, and using the threads.
#pragma once

#include <algorithm>
#include <atomic>
#include <cmath>
#include <span>

#include "kernels/linalg/decompositions.h"
#include "kernels/linalg/eigen/eigen.h"
#include "runtime/thread_pool.h"

namespace nd::kernels {

template <class T>
using Matrix = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic>;
template <class T>
using Column = Eigen::Matrix<T, Eigen::Dynamic, 1>;

template <class T>
MatrixView<T> viewOf(const Matrix<T>& matrix) {
  return eigenView<Eigen::ColMajor>(matrix.data(), matrix.rows(), matrix.cols(), matrix.rows());
}

// Matrix number `number` of a contiguous stack.
template <class T>
MatrixView<T> matrixIn(const char* stack, Index number, Index rows, Index columns) {
  return eigenView<Eigen::RowMajor>(reinterpret_cast<const T*>(stack) + number * rows * columns, rows, columns,
                                    columns);
}

// Eigen works on a copy of its own, whose alignment, and so whose rounding, is the same at every place in a stack.
template <class T>
[[gnu::noinline]] void load(Matrix<T>& matrix, const MatrixStack& stack, Index number) {
  const MatrixView<T> source = matrixIn<T>(stack.data, number, stack.rows, stack.columns);
  matrix.resize(stack.rows, stack.columns);
  copyMatrix(viewOf(matrix), source);
}

template <class T>
[[gnu::noinline]] void store(char* stack, Index number, const Matrix<T>& matrix) {
  copyMatrix(matrixIn<T>(stack, number, matrix.rows(), matrix.cols()), viewOf(matrix));
}

// Divides by the power of two that brings the largest part near 1, so that sums of squares stay in range, and returns
// that power. With an infinity or a NaN among the items it changes nothing and returns NaN.
template <class T>
[[gnu::noinline]] double normalize(T* items, Index count) {
  const std::span parts(reinterpret_cast<double*>(items), count * sizeof(T) / sizeof(double));
  double largest = 0;
  for (const double part : parts) {
    if (!std::isfinite(part)) return NAN;
    largest = std::max(largest, std::abs(part));
  }
  constexpr int kLargestExponent = 1022;
  const int exponent = largest == 0 ? 0 : std::clamp(std::ilogb(largest), -kLargestExponent, kLargestExponent);
  const double scale = std::ldexp(1.0, exponent);
  const double inverse = 1 / scale;
  for (double& part : parts) part *= inverse;
  return scale;
}

// Gives each range of matrices a Worker<double> or Worker<Complex>, which keeps its buffers from one to the next, and
// calls worker(number, arguments...) for each. True if every call was. `cost` is relative to an LU decomposition.
template <template <class> class Worker>
bool forEachMatrix(const MatrixStack& a, double cost, const auto&... arguments) {
  const double area = static_cast<double>(a.rows) * static_cast<double>(a.columns);
  const double work = cost * (area * (static_cast<double>(std::min(a.rows, a.columns)) / 4 + 16) + 512);
  std::atomic<bool> succeeded = true;
  const auto run = [&](auto worker, Index begin, Index end) {
    for (Index number = begin; number < end; ++number) {
      if (!worker(number, arguments...)) succeeded = false;
    }
  };
  // With too few matrices to go round, the threads are of more use inside the products.
  parallelRanges(a.count, a.count < activeThreads() ? 0 : work, [&](Index begin, Index end) {
    a.isComplex ? run(Worker<Complex>(a), begin, end) : run(Worker<double>(a), begin, end);
  });
  return succeeded;
}

}  // namespace nd::kernels
