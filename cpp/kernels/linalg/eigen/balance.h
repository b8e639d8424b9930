// Balancing, which Eigen lacks. Without it a companion matrix loses most digits of its small eigenvalues, and a
// triangular one does not give back its diagonal.
#pragma once

#include <numeric>
#include <vector>

#include "kernels/linalg/eigen/stacks.h"

namespace nd::kernels {

// A similarity that is exact in floating point: a permutation, then a scaling by powers of two (Parlett and Reinsch).
template <class T>
class Balance {
 public:
  void apply(Matrix<T>& matrix, bool mayScale) {
    origins_.resize(matrix.rows());
    std::iota(origins_.begin(), origins_.end(), 0);
    scales_.assign(matrix.rows(), 1);
    begin_ = 0;
    end_ = matrix.rows();
    while (isolateOne(matrix)) {
    }
    for (bool changed = mayScale; changed;) {
      changed = false;
      for (Index i = begin_; i < end_; ++i) changed |= evenOut(matrix, i);
    }
  }

  // By how much `restore` may magnify an error.
  double spread() const { return std::ranges::max(scales_) / std::ranges::min(scales_); }

  // Turns an eigenvector of the balanced matrix into one of the original.
  void restore(const Complex* balanced, Complex* original) const {
    for (std::size_t i = 0; i < origins_.size(); ++i) original[origins_[i]] = balanced[i] * scales_[i];
  }

 private:
  // Whether a row or column holds only zeros in the active block, apart from the diagonal.
  bool isClear(const T* line, Index stride, Index diagonal) const {
    for (Index i = begin_; i < end_; ++i) {
      if (i != diagonal && line[i * stride] != T{}) return false;
    }
    return true;
  }

  // The diagonal item of such a line is an eigenvalue. Rows move to the bottom and columns to the left.
  bool isolateOne(Matrix<T>& matrix) {
    for (Index i = end_ - 1; i >= begin_; --i) {
      if (isClear(&matrix(i, 0), matrix.rows(), i)) return exchange(matrix, i, --end_), true;
    }
    for (Index i = begin_; i < end_; ++i) {
      if (isClear(&matrix(0, i), 1, i)) return exchange(matrix, i, begin_++), true;
    }
    return false;
  }

  void exchange(Matrix<T>& matrix, Index first, Index second) {
    for (Index i = 0; i < matrix.rows(); ++i) std::swap(matrix(i, first), matrix(i, second));
    for (Index i = 0; i < matrix.rows(); ++i) std::swap(matrix(first, i), matrix(second, i));
    std::swap(origins_[first], origins_[second]);
  }

  // Brings the sizes of a row and its column together, if that makes their sum clearly smaller. Counting every
  // item, the diagonal and those outside the active block too, keeps the matrix as a whole from growing.
  bool evenOut(Matrix<T>& matrix, Index line) {
    double column = 0;
    double row = 0;
    for (Index i = 0; i < matrix.rows(); ++i) {
      column += Eigen::numext::norm1(matrix(i, line));
      row += Eigen::numext::norm1(matrix(line, i));
    }
    if (!std::isnormal(column) || !std::isnormal(row)) return false;
    const int exponent = static_cast<int>(std::lround((std::log2(row) - std::log2(column)) / 2));
    constexpr int kLargestExponent = 900;
    if (std::abs(std::ilogb(scales_[line]) + exponent) > kLargestExponent) return false;
    const double scale = std::ldexp(1.0, exponent);
    if (column * scale + row / scale >= 0.95 * (column + row)) return false;
    scales_[line] *= scale;
    for (Index i = 0; i < matrix.rows(); ++i) {
      if (i == line) continue;
      matrix(i, line) *= scale;
      matrix(line, i) /= scale;
    }
    return true;
  }

  std::vector<Index> origins_;
  std::vector<double> scales_;
  Index begin_ = 0;
  Index end_ = 0;
};

}  // namespace nd::kernels
