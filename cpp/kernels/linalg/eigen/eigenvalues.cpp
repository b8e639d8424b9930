// Eigenvalues and eigenvectors. For a general matrix they come from its Schur form: Eigen's complete solvers do not
// balance, round the matrix when they scale it, and overflow on the eigenvectors of a defective matrix.
#include "kernels/linalg/complex_schur.h"
#include "kernels/linalg/eigen/balance.h"
#include "kernels/linalg/eigen/reflectors.h"
#include "kernels/linalg/eigen/short_reflectors.h"

#include <Eigen/Eigenvalues>

namespace nd::kernels {
namespace {

template <class T>
class HermitianSolver {
 public:
  explicit HermitianSolver(const MatrixStack& a) : a_(a), diagonal_(a.rows), beside_(a.rows - 1) {}

  bool operator()(Index number, char* values, char* vectors) {
    const Index size = a_.rows;
    load(matrix_, a_, number);
    for (Index column = 0; column < size; ++column) {
      std::fill_n(&matrix_(0, column), column, 0);
      matrix_(column, column) = std::real(matrix_(column, column));
    }
    const double scale = normalize(matrix_.data(), matrix_.size());
    if (std::isnan(scale)) return false;
    const Band band = {diagonal_.data(), beside_.data(), size};
    tridiagonalize(matrix_, factors_, band);
    inner_.setZero(vectors == nullptr ? 0 : size, size);
    if (!diagonalizeTridiagonal(band, viewOf(inner_))) return false;
    for (Index i = 0; i < size; ++i) reinterpret_cast<double*>(values)[number * size + i] = diagonal_[i] * scale;
    if (vectors == nullptr) return true;
    vectors_ = inner_.cast<T>();
    applyReflectors(matrix_, factors_, 1, vectors_);
    store(vectors, number, vectors_);
    return true;
  }

 private:
  MatrixStack a_;
  Matrix<T> matrix_;
  Matrix<T> vectors_;
  Column<T> factors_;
  Column<double> diagonal_;
  Column<double> beside_;
  Matrix<double> inner_;
};

// The eigenvalue with the positive imaginary part, of the 2 x 2 block at (at, at) in a real Schur form.
Complex pairedEigenvalue(const Matrix<double>& form, Index at) {
  double parts[] = {(form(at, at) - form(at + 1, at + 1)) / 2, form(at + 1, at), form(at, at + 1)};
  const double middle = form(at + 1, at + 1) + parts[0];
  const double scale = normalize(parts, 3);
  return {middle, scale * std::sqrt(std::abs(parts[0] * parts[0] + parts[1] * parts[2]))};
}

// The eigenvector for one diagonal item of an upper triangle whose items are at most about 1.
void substituteBack(const Matrix<Complex>& form, Index last, Matrix<Complex>& vectors) {
  constexpr double kHuge = 0x1p200;
  const Complex value = form(last, last);
  const double smallestGap = std::max(Eigen::NumTraits<double>::epsilon() * Eigen::numext::norm1(value), 0x1p-700);
  auto vector = vectors.col(last);
  vector[last] = 1;
  for (Index i = last; i > 0; --i) {
    vector.head(i) -= vector[i] * form.col(i).head(i);
    const Complex gap = form(i - 1, i - 1) - value;
    vector[i - 1] /= Eigen::numext::norm1(gap) < smallestGap ? smallestGap : gap;
    if (Eigen::numext::norm1(vector[i - 1]) > kHuge) normalize(vector.data(), last + 1);
  }
}

// For a real eigenvalue of a real matrix, the real and the imaginary part of a vector are both eigenvectors. If the
// value is defective, either part may be zero or mere rounding error, so the larger one is kept.
void keepLargerPart(std::span<Complex> vector) {
  double realExcess = 0;
  for (const Complex item : vector) realExcess += std::abs(item.real()) - std::abs(item.imag());
  for (Complex& item : vector) item = realExcess >= 0 ? item.real() : item.imag();
}

// As LAPACK leaves it: of length 1 and, unless it is real throughout, with its largest item real.
void standardize(std::span<Complex> vector, bool isReal) {
  normalize(vector.data(), std::ssize(vector));
  if (isReal) keepLargerPart(vector);
  double squares = 0;
  for (const Complex item : vector) squares += Eigen::numext::abs2(item);
  Complex& largest = *std::ranges::max_element(vector, {}, [](Complex item) { return Eigen::numext::abs2(item); });
  const Complex phase = isReal ? 1 : std::conj(largest) / std::abs(largest);
  const double length = std::sqrt(squares);
  for (Complex& item : vector) item = item * phase / length;
  largest.imag(0);
}

template <class T>
class GeneralSolver {
 public:
  explicit GeneralSolver(const MatrixStack& a) : a_(a), hessenberg_(a.rows), realSchur_(kIsReal ? a.rows : 1) {}

  // Scaling sharpens the eigenvalues, but can ruin the vectors (Watkins). Then the work is done again without it.
  bool operator()(Index number, char* allValues, char* vectors) {
    constexpr double kHarmlessSpread = 8;
    Complex* const values = reinterpret_cast<Complex*>(allValues) + number * a_.rows;
    if (!solve(number, values, vectors, true)) return false;
    if (vectors == nullptr || balance_.spread() <= kHarmlessSpread || isAccurate(number, values, vectors)) return true;
    return solve(number, values, vectors, false);
  }

 private:
  static constexpr bool kIsReal = std::is_same_v<T, double>;

  bool solve(Index number, Complex* values, char* vectors, bool mayScale) {
    const Index size = a_.rows;
    load(matrix_, a_, number);
    balance_.apply(matrix_, mayScale);
    const double scale = normalize(matrix_.data(), matrix_.size());
    if (std::isnan(scale) || !findSchurForm(vectors != nullptr)) return false;
    for (Index i = 0; i < size; ++i) values[i] = matrix_(i, i);
    if constexpr (kIsReal) {
      for (Index i = 0; i < size; ++i) {
        if (!startsPair(i)) continue;
        values[i] = pairedEigenvalue(matrix_, i);
        values[i + 1] = std::conj(values[i]);
      }
    }
    if (vectors != nullptr) store(vectors, number, eigenvectors(values));
    for (Index i = 0; i < size; ++i) values[i] *= scale;
    return true;
  }

  // Whether A V - V W is as small as rounding allows.
  bool isAccurate(Index number, const Complex* values, const char* allVectors) {
    const Index size = a_.rows;
    load(matrix_, a_, number);
    const double scale = normalize(matrix_.data(), matrix_.size());
    const MatrixView<Complex> vectors = matrixIn<Complex>(allVectors, number, size, size);
    Matrix<Complex> images(size, size);
    setProduct(viewOf(images), viewOf<Complex>(matrix_.template cast<Complex>()), vectors);
    const double tolerance = Eigen::NumTraits<double>::epsilon() * static_cast<double>(8 + size) * matrix_.norm();
    for (Index column = 0; column < size; ++column) {
      for (Index row = 0; row < size; ++row) {
        if (!(Eigen::numext::norm1(images(row, column) - vectors.at(row, column) * (values[column] / scale)) <=
              tolerance))
          return false;
      }
    }
    return true;
  }

  // Leaves it in matrix_.
  bool findSchurForm(bool withBasis) {
    hessenberg_.compute(matrix_);
    matrix_ = hessenberg_.packedMatrix();
    for (Index column = 0; column + 2 < a_.rows; ++column)
      std::fill_n(&matrix_(column + 2, column), a_.rows - column - 2, 0);
    basis_.setIdentity(withBasis ? a_.rows : 0, a_.rows);
    if (withBasis) applyReflectors(hessenberg_.packedMatrix(), hessenberg_.householderCoefficients(), 1, basis_, true);
    if constexpr (kIsReal) {
      const auto converges = [&] {
        return realSchur_.computeFromHessenberg(matrix_, basis_, withBasis).info() == Eigen::Success;
      };
      double shift = 0;
      if (!converges()) {
        // Eigen neglects only what is tiny beside the diagonal, so it can stall where that is zero, as when skew.
        shift = 2 * matrix_.norm();
        matrix_.diagonal().array() += shift;
        if (!converges()) return false;
      }
      matrix_ = realSchur_.matrixT();
      matrix_.diagonal().array() -= shift;
      if (withBasis) basis_ = realSchur_.matrixU();
      return true;
    } else {
      return SchurForm{viewOf(matrix_), viewOf(basis_)}.triangularize();
    }
  }

  // Whether eigenvalues i and i + 1 are a conjugate pair of a real matrix.
  bool startsPair(Index i) const { return kIsReal && i >= 0 && i + 1 < a_.rows && matrix_(i + 1, i) != T{}; }

  Matrix<Complex> eigenvectors(const Complex* values) const {
    const Index size = a_.rows;
    Matrix<Complex> form = matrix_.template cast<Complex>();
    Matrix<Complex> basis = basis_.template cast<Complex>();
    for (Index i = 0; i < size; ++i) {
      if (startsPair(i)) SchurForm{viewOf(form), viewOf(basis)}.splitBlock(i, values[i]);
    }
    Matrix<Complex> vectors = Matrix<Complex>::Zero(size, size);
    parallelRanges(size, static_cast<double>(size * size), [&](Index begin, Index end) {
      for (Index i = begin; i < end; ++i) {
        if (!startsPair(i - 1)) substituteBack(form, i, vectors);
      }
    });
    setProduct(viewOf(form), viewOf(basis), viewOf(vectors));
    for (Index i = 0; i < size; ++i) {
      if (startsPair(i - 1)) {
        vectors.col(i) = vectors.col(i - 1).conjugate();
      } else {
        normalize(&form(0, i), size);
        balance_.restore(&form(0, i), &vectors(0, i));
        standardize({&vectors(0, i), static_cast<std::size_t>(size)}, kIsReal && !startsPair(i));
      }
    }
    return vectors;
  }

  MatrixStack a_;
  Matrix<T> matrix_;
  Matrix<T> basis_;
  Balance<T> balance_;
  Eigen::HessenbergDecomposition<Matrix<T>> hessenberg_;
  Eigen::RealSchur<Matrix<double>> realSchur_;
};

}  // namespace

bool findHermitianEigenvalues(const MatrixStack& a, char* values, char* vectors) {
  return forEachMatrix<HermitianSolver>(a, 8, values, vectors);
}

bool findEigenvalues(const MatrixStack& a, char* values, char* vectors) {
  return forEachMatrix<GeneralSolver>(a, 32, values, vectors);
}

}  // namespace nd::kernels
