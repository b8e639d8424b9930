// LU with partial pivoting, Cholesky, and systems that are triangular already.
#include "kernels/linalg/eigen/stacks.h"

#include <Eigen/Cholesky>
#include <Eigen/LU>
#include <numeric>

// A complex pivot is chosen by |re| + |im|, as in LAPACK, so that the factors are the same.
template <>
struct Eigen::internal::scalar_score_coeff_op<nd::kernels::Complex> {
  using result_type = double;
  double operator()(const nd::kernels::Complex& z) const { return numext::norm1(z); }
};

namespace nd::kernels {
namespace {

// Row i changes place with row swaps[i], for each i in turn.
template <class T>
void swapRows(const MatrixView<T>& matrix, std::span<const int> swaps) {
  parallelRanges(matrix.columns, static_cast<double>(swaps.size()) * 4, [&](Index begin, Index end) {
    for (Index column = begin; column < end; ++column) {
      T* const items = &matrix.at(0, column);
      for (std::size_t row = 0; row < swaps.size(); ++row) std::swap(items[row], items[swaps[row]]);
    }
  });
}

// Halves the columns down to Eigen's unblocked kernel (Toledo). That gives larger products than Eigen's blocked one,
// and swaps rows along the memory. The matrix must not be wide. False if a pivot is exactly zero.
template <class T>
bool eliminate(const MatrixView<T>& matrix, std::span<int> swaps) {
  constexpr Index kWidestPanel = 8;
  if (matrix.columns <= kWidestPanel) {
    Eigen::Ref<Matrix<T>> panel =
        Matrix<T>::Map(matrix.data, matrix.rows, matrix.columns, Eigen::OuterStride<>(matrix.columnStride));
    int count = 0;
    return Eigen::internal::partial_lu_impl<T, Eigen::ColMajor, int>::unblocked_lu(panel, swaps.data(), count) < 0;
  }
  const Index first = divideRoundingUp(matrix.columns, 2 * kWidestPanel) * kWidestPanel;
  const Index second = matrix.columns - first;
  const MatrixView<T> topRight = matrix.block(0, first, first, second);
  const MatrixView<T> bottomLeft = matrix.block(first, 0, matrix.rows - first, first);
  const MatrixView<T> bottomRight = matrix.block(first, first, matrix.rows - first, second);
  const bool isLeftRegular = eliminate(matrix.block(0, 0, matrix.rows, first), swaps.first(first));
  swapRows(topRight, swaps.first(first));
  solveTriangular(matrix.block(0, 0, first, first).triangle(Part::Lower, true), topRight);
  addProduct(bottomRight, bottomLeft, topRight, T{-1});
  const bool isRightRegular = eliminate(bottomRight, swaps.last(second));
  swapRows(bottomLeft, swaps.last(second));
  for (int& row : swaps.last(second)) row += static_cast<int>(first);
  return isLeftRegular && isRightRegular;
}

template <class T>
class Lu {
 public:
  explicit Lu(const MatrixStack& a) : a_(a), swaps_(std::min(a.rows, a.columns)) {}

  bool operator()(Index number, const char* b, Index width, char* solutions) {
    const Index size = a_.rows;
    const MatrixView<T> x = matrixIn<T>(solutions, number, size, width);
    if (!factor(number)) {
      std::fill_n(x.data, size * width, NAN);
      return false;
    }
    if (b == nullptr) {
      invert(x);
      return true;
    }
    std::copy_n(matrixIn<T>(b, number, size, width).data, size * width, x.data);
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

  bool operator()(Index number, char* lowers, char* uppers, int* orders) {
    const auto side = static_cast<Index>(swaps_.size());
    factor(number);
    const MatrixView<T> factors = viewOf(lu_);
    const MatrixView<T> beyondSquare = factors.block(0, side, side, a_.columns - side);
    swapRows(beyondSquare, swaps_);
    solveTriangular(factors.block(0, 0, side, side).triangle(Part::Lower, true), beyondSquare);

    const MatrixView<T> lower = matrixIn<T>(lowers, number, a_.rows, side);
    const MatrixView<T> upper = matrixIn<T>(uppers, number, side, a_.columns);
    copyMatrix(lower, factors.block(0, 0, a_.rows, side));
    copyMatrix(upper, factors.block(0, 0, side, a_.columns));
    int* const order = orders + number * a_.rows;
    std::iota(order, order + a_.rows, 0);
    for (Index row = side - 1; row >= 0; --row) {
      std::fill_n(&lower.at(row, row), side - row, 0);
      lower.at(row, row) = 1;
      std::fill_n(&upper.at(row, 0), row, 0);
      std::swap(order[row], order[swaps_[row]]);
    }
    return true;
  }

 private:
  // Of a wide matrix, only the square on the left.
  bool factor(Index number) {
    load(lu_, a_, number);
    return eliminate(viewOf(lu_).block(0, 0, a_.rows, static_cast<Index>(swaps_.size())), std::span(swaps_));
  }

  // The inverse of LU comes a strip of columns at a time, and the swaps of rows then apply to its columns.
  void invert(const MatrixView<T>& x) const {
    const Index size = a_.rows;
    const Index width = std::max<Index>(40, size / 128 * 8);
    std::fill_n(x.data, size * size, 0);
    for (Index row = 0; row < size; ++row) x.at(row, row) = 1;
    const auto solveStrips = [&](Index begin, Index end) {
      const MatrixView<T> factors = viewOf(lu_);
      for (Index first = begin * width; first < end * width; first += width) {
        const Index rest = size - first;
        const Index count = std::min(width, rest);
        // The zeros above the identity's diagonal would stay zeros.
        solveTriangular(factors.block(first, first, rest, rest).triangle(Part::Lower, true),
                        x.block(first, first, rest, count));
        solveTriangular(factors.triangle(Part::Upper), x.block(0, first, size, count));
      }
    };
    const double work = static_cast<double>(size * size) * static_cast<double>(width);
    size <= width ? solveStrips(0, 1) : parallelRanges(divideRoundingUp(size, width), work, solveStrips);
    for (Index row = 0; row < size; ++row) {
      T* const items = &x.at(row, 0);
      for (Index column = size - 1; column >= 0; --column) std::swap(items[column], items[swaps_[column]]);
    }
  }

  T parity() const {
    double sign = 1;
    for (Index row = 0; row < a_.rows; ++row) sign = swaps_[row] == row ? sign : -sign;
    return sign;
  }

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
  std::vector<int> swaps_;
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

template <class T>
class Substitution {
 public:
  explicit Substitution(const MatrixStack& a) : a_(a) {}

  bool operator()(Index number, Triangle triangle, Index width, char* x) const {
    const MatrixView<T> matrix = matrixIn<T>(a_.data, number, a_.rows, a_.rows);
    for (Index i = 0; i < a_.rows && !triangle.hasUnitDiagonal; ++i) {
      if (matrix.at(i, i) == T{}) return false;
    }
    solveTriangular(matrix.triangle(triangle.isLower ? Part::Lower : Part::Upper, triangle.hasUnitDiagonal),
                    matrixIn<T>(x, number, a_.rows, width));
    return true;
  }

 private:
  MatrixStack a_;
};

}  // namespace

bool solveSystems(const MatrixStack& a, const char* b, Index width, char* x) {
  return forEachMatrix<Lu>(a, 1 + static_cast<double>(width) / static_cast<double>(a.rows), b, width, x);
}

void findDeterminants(const MatrixStack& a, char* values, char* logarithms) {
  forEachMatrix<Lu>(a, 1, values, logarithms);
}

void factorLu(const MatrixStack& a, char* lower, char* upper, int* order) {
  forEachMatrix<Lu>(a, 1, lower, upper, order);
}

bool solveTriangularSystems(const MatrixStack& a, Triangle triangle, Index width, char* x) {
  return forEachMatrix<Substitution>(a, static_cast<double>(width) / static_cast<double>(a.rows), triangle, width, x);
}

bool factorCholesky(const MatrixStack& a, char* lower) { return forEachMatrix<Cholesky>(a, 1, lower); }

}  // namespace nd::kernels
