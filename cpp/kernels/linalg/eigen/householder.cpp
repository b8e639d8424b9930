// QR, and the blocked application of reflectors that the other orthogonal decompositions share with it.
#include "kernels/linalg/eigen/reflectors.h"

#include <Eigen/Householder>

namespace nd::kernels {
namespace {

constexpr Index kPanelWidth = 32;
// For fewer items than this to reflect, building a block takes longer than it saves.
constexpr Index kLeastBlockedArea = 2048;

// target -= factor * v * (v' target), for the v that is 1 followed by `tail`. One pass for each column keeps it cached.
template <class T>
void reflect(const T* tail, T factor, const MatrixView<T>& target) {
  if (factor == T{}) return;
  const Eigen::Map<const Column<T>> v(tail, target.rows - 1);
  parallelRanges(target.columns, static_cast<double>(target.rows), [&](Index begin, Index end) {
    for (Index column = begin; column < end; ++column) {
      T& head = target.at(0, column);
      Eigen::Map<Column<T>> rest(&head + 1, v.size());
      const T amount = factor * (head + v.dot(rest));
      head -= amount;
      rest -= amount * v;
    }
  });
}

// Applies the reflectors in the columns of `panel` to `target`, all at once as I - V T V' (Schreiber and Van Loan).
// With `isAdjoint` they come in the order in which they were made, and otherwise they are undone.
template <class T>
void reflectByBlock(const MatrixView<T>& panel, const T* factors, bool isAdjoint, const MatrixView<T>& target) {
  const Index count = panel.columns;
  const auto factor = [&](Index i) { return isAdjoint ? factors[i] : Eigen::numext::conj(factors[i]); };
  if (target.rows * target.columns < kLeastBlockedArea || target.columns < count) {
    for (Index step = 0; step < count; ++step) {
      const Index i = isAdjoint ? step : count - 1 - step;
      reflect(&panel.at(i + 1, i), factor(i), target.block(i, 0, target.rows - i, target.columns));
    }
    return;
  }
  Matrix<T> v(panel.rows, count);
  copyMatrix(viewOf(v), panel);
  for (Index i = 0; i < count; ++i) {
    std::fill_n(&v(0, i), factor(i) == T{} ? panel.rows : i, 0);
    if (factor(i) != T{}) v(i, i) = 1;
  }
  MatrixView<T> adjoint = viewOf(v).transposed();
  adjoint.isConjugated = true;
  // The inverse of T is a triangle of V'V, with the factors' reciprocals on its diagonal (Puglisi).
  Matrix<T> inverse(count, count);
  setProduct(viewOf(inverse), adjoint, viewOf(v));
  for (Index i = 0; i < count; ++i) inverse(i, i) = factor(i) == T{} ? 1 : T{1} / factor(i);
  Matrix<T> amounts(count, target.columns);
  setProduct(viewOf(amounts), adjoint, target);
  solveTriangular(viewOf(inverse).triangle(isAdjoint ? Part::Lower : Part::Upper), viewOf(amounts));
  addProduct(target, viewOf(v), viewOf(amounts), T{-1});
}

template <class T>
void factorPanel(const MatrixView<T>& panel, T* factors) {
  for (Index i = 0; i < panel.columns; ++i) {
    panel.at(i, i) = makeReflector(&panel.at(i, i), panel.rows - i, factors[i]);
    reflect(&panel.at(i + 1, i), factors[i], panel.block(i, i + 1, panel.rows - i, panel.columns - i - 1));
  }
}

template <class T>
class Qr {
 public:
  explicit Qr(const MatrixStack& a) : a_(a), scales_(a.columns) {}

  bool operator()(Index number, char* packed, char* factors, char* q, Index width) {
    load(matrix_, a_, number);
    // Scaling a column scales that column of R and changes nothing else.
    for (Index column = 0; column < a_.columns; ++column) scales_[column] = normalize(&matrix_(0, column), a_.rows);
    factorInPlace(matrix_, factors_);
    for (Index column = 0; column < a_.columns; ++column) {
      if (std::isnan(scales_[column])) continue;
      for (Index row = 0; row <= std::min(column, a_.rows - 1); ++row) matrix_(row, column) *= scales_[column];
    }
    store(packed, number, matrix_);
    for (Index i = 0; i < factors_.size(); ++i) {
      reinterpret_cast<T*>(factors)[number * factors_.size() + i] = Eigen::numext::conj(factors_[i]);
    }
    if (q == nullptr) return true;
    q_.setIdentity(a_.rows, width);
    applyReflectors(matrix_, factors_, 0, q_, true);
    store(q, number, q_);
    return true;
  }

 private:
  MatrixStack a_;
  Column<double> scales_;
  Matrix<T> matrix_;
  Matrix<T> q_;
  Column<T> factors_;
};

}  // namespace

template <class T>
double makeReflector(T* items, Index count, T& factor) {
  double first = 0;
  Eigen::Map<Column<T>>(items, count).makeHouseholderInPlace(factor, first);
  return first;
}

template <class T>
void factorInPlace(Matrix<T>& matrix, Column<T>& factors) {
  factors.resize(std::min(matrix.rows(), matrix.cols()));
  for (Index first = 0; first < factors.size(); first += kPanelWidth) {
    const Index count = std::min(kPanelWidth, factors.size() - first);
    const Index height = matrix.rows() - first;
    const MatrixView<T> panel = viewOf(matrix).block(first, first, height, count);
    factorPanel(panel, &factors[first]);
    reflectByBlock(panel, &factors[first], true,
                   viewOf(matrix).block(first, first + count, height, matrix.cols() - first - count));
  }
}

template <class T>
void applyReflectors(const Matrix<T>& packed, const Column<T>& factors, Index shift, Matrix<T>& target,
                     bool isIdentity) {
  for (Index end = factors.size(); end > 0; end -= kPanelWidth) {
    const Index first = std::max<Index>(0, end - kPanelWidth);
    const Index top = first + shift;
    const Index height = packed.rows() - top;
    const Index untouched = isIdentity ? top : 0;
    reflectByBlock(viewOf(packed).block(top, first, height, end - first), &factors[first], false,
                   viewOf(target).block(top, untouched, height, target.cols() - untouched));
  }
}

template double makeReflector(double*, Index, double&);
template double makeReflector(Complex*, Index, Complex&);
template void factorInPlace(Matrix<double>&, Column<double>&);
template void factorInPlace(Matrix<Complex>&, Column<Complex>&);
template void applyReflectors(const Matrix<double>&, const Column<double>&, Index, Matrix<double>&, bool);
template void applyReflectors(const Matrix<Complex>&, const Column<Complex>&, Index, Matrix<Complex>&, bool);

void factorQr(const MatrixStack& a, char* packed, char* factors, char* q, Index width) {
  forEachMatrix<Qr>(a, 4, packed, factors, q, width);
}

}  // namespace nd::kernels
