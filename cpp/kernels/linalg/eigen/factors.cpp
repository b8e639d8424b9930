// LU with partial pivoting, and Cholesky.
#include "kernels/linalg/eigen/stacks.h"

#include <Eigen/Cholesky>
#include <Eigen/LU>

namespace nd::kernels {
namespace {

template <class T>
class Lu {
 public:
  explicit Lu(const MatrixStack& a) : a_(a) {}

  bool operator()(Index number, const char* b, Index width, char* solutions) {
    const Index size = a_.rows;
    const MatrixView<T> x = matrixIn<T>(solutions, number, size, width);
    if (!factor(number)) {
      std::fill_n(x.data, size * width, NAN);
      return false;
    }
    if (b != nullptr) {
      std::copy_n(matrixIn<T>(b, number, size, width).data, size * width, x.data);
    } else {
      std::fill_n(x.data, size * width, 0);
      for (Index row = 0; row < size; ++row) x.at(row, row) = 1;
    }
    for (Index row = 0; row < size; ++row) {
      if (swaps_[row] != row) std::swap_ranges(&x.at(row, 0), &x.at(row, width), &x.at(swaps_[row], 0));
    }
    const MatrixView<T> factors = viewOf(lu_);
    solveTriangular(factors.triangle(Part::Lower, true), x);
    solveTriangular(factors.triangle(Part::Upper), x);
    return true;
  }

  bool operator()(Index number, char* values, char* logarithms) {
    T& value = reinterpret_cast<T*>(values)[number];
    const bool isRegular = factor(number);
    if (logarithms == nullptr) {
      value = isRegular ? determinant() : 0;
    } else {
      std::tie(value, reinterpret_cast<double*>(logarithms)[number]) =
          isRegular ? signAndLogarithm() : std::pair<T, double>(0, -INFINITY);
    }
    return true;
  }

 private:
  // False if a pivot is exactly zero. PartialPivLU would copy the matrix again and take its norm before this step.
  bool factor(Index number) {
    load(lu_, a_, number);
    swaps_.resize(a_.rows);
    return Eigen::internal::partial_lu_impl<T, Eigen::ColMajor, int>::blocked_lu(a_.rows, a_.rows, lu_.data(), a_.rows,
                                                                                 swaps_.data(), swapCount_) < 0;
  }

  T parity() const { return swapCount_ % 2 == 0 ? 1 : -1; }

  std::pair<T, double> signAndLogarithm() const {
    T sign = parity();
    double logarithm = 0;
    for (Index i = 0; i < a_.rows; ++i) {
      const double size = std::abs(lu_(i, i));
      if constexpr (std::is_same_v<T, double>) {
        sign *= lu_(i, i) < 0 ? -1 : 1;
      } else {
        sign *= lu_(i, i) / size;
      }
      logarithm += std::log(size);
    }
    return {sign, logarithm};
  }

  // The plain product is more accurate, as long as it stays in range on the way.
  T determinant() const {
    T product = parity();
    for (Index i = 0; i < a_.rows; ++i) {
      product *= lu_(i, i);
      if (!std::isnormal(Eigen::numext::norm1(product))) {
        const auto [sign, logarithm] = signAndLogarithm();
        return sign * std::exp(logarithm);
      }
    }
    return product;
  }

  MatrixStack a_;
  Matrix<T> lu_;
  Column<int> swaps_;
  int swapCount_ = 0;
};

template <class T>
class Cholesky {
 public:
  explicit Cholesky(const MatrixStack& a) : a_(a) {}

  bool operator()(Index number, char* lower) {
    load(matrix_, a_, number);
    if (Eigen::internal::llt_inplace<T, Eigen::Lower>::blocked(matrix_) >= 0) return false;
    for (Index column = 1; column < a_.rows; ++column) std::fill_n(&matrix_(0, column), column, 0);
    store(lower, number, matrix_);
    return true;
  }

 private:
  MatrixStack a_;
  Matrix<T> matrix_;
};

}  // namespace

bool solveSystems(const MatrixStack& a, const char* b, Index width, char* x) {
  return forEachMatrix<Lu>(a, 1 + static_cast<double>(width) / static_cast<double>(a.rows), b, width, x);
}

void findDeterminants(const MatrixStack& a, char* values, char* logarithms) {
  forEachMatrix<Lu>(a, 1, values, logarithms);
}

bool factorCholesky(const MatrixStack& a, char* lower) { return forEachMatrix<Cholesky>(a, 1, lower); }

}  // namespace nd::kernels
