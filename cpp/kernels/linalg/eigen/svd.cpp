#include "kernels/linalg/eigen/reflectors.h"

namespace nd::kernels {
namespace {

// A wide matrix is decomposed through its transpose, so the working matrix is never wider than tall.
template <class T>
class Svd {
 public:
  explicit Svd(const MatrixStack& a)
      : a_(a),
        height_(std::max(a.rows, a.columns)),
        size_(std::min(a.rows, a.columns)),
        diagonal_(size_),
        beside_(size_) {}

  bool operator()(Index number, char* values, char* u, char* vh, bool isFull) {
    double* const found = reinterpret_cast<double*>(values) + number * size_;
    const bool isWide = a_.columns > a_.rows;
    const MatrixView<T> input = matrixIn<T>(a_.data, number, a_.rows, a_.columns);
    matrix_.resize(height_, size_);
    copyMatrix(viewOf(matrix_), isWide ? input.transposed() : input);
    const double scale = normalize(matrix_.data(), matrix_.size());
    if (std::isnan(scale) || !diagonalize(u != nullptr)) {
      std::fill_n(found, size_, NAN);
      return false;
    }
    for (Index i = 0; i < size_; ++i) found[i] = diagonal_[i] * scale;
    if (u == nullptr) return true;
    const Index width = isFull ? height_ : size_;
    const MatrixView<T> first = matrixIn<T>(u, number, a_.rows, isWide ? size_ : width);
    const MatrixView<T> second = matrixIn<T>(vh, number, isWide ? width : size_, a_.columns).transposed();
    findLeftVectors(width);
    copyMatrix(isWide ? second : first, viewOf(vectors_));
    vectors_ = right_.cast<T>();
    applyReflectors(rowReflectors_, rightFactors_, 1, vectors_);
    copyMatrix(isWide ? first : second, viewOf(vectors_));
    return true;
  }

 private:
  // A much taller matrix first becomes its QR's triangle, since that takes half the work and more of it in products.
  bool startsWithQr() const { return height_ >= 2 * size_ && height_ > 32; }

  bool diagonalize(bool withVectors) {
    if (startsWithQr()) {
      tall_.swap(matrix_);
      factorInPlace(tall_, tallFactors_);
      matrix_ = tall_.topRows(size_).template triangularView<Eigen::Upper>();
    }
    const Band band = {diagonal_.data(), beside_.data(), size_};
    bidiagonalize(matrix_, leftFactors_, rowReflectors_, rightFactors_, band);
    left_.setZero(withVectors ? size_ : 0, size_);
    right_.setZero(withVectors ? size_ : 0, size_);
    return diagonalizeBidiagonal(band, viewOf(left_), viewOf(right_));
  }

  void findLeftVectors(Index width) {
    vectors_.setIdentity(matrix_.rows(), std::min(width, matrix_.rows()));
    vectors_.topLeftCorner(size_, size_) = left_.cast<T>();
    applyReflectors(matrix_, leftFactors_, 0, vectors_);
    if (!startsWithQr()) return;
    spare_.swap(vectors_);
    vectors_.setIdentity(height_, width);
    vectors_.topLeftCorner(size_, size_) = spare_;
    applyReflectors(tall_, tallFactors_, 0, vectors_);
  }

  MatrixStack a_;
  Index height_;
  Index size_;
  Matrix<T> matrix_;
  Matrix<T> tall_;
  Matrix<T> vectors_;
  Matrix<T> spare_;
  Matrix<T> rowReflectors_;
  Column<T> leftFactors_;
  Column<T> rightFactors_;
  Column<T> tallFactors_;
  Column<double> diagonal_;
  Column<double> beside_;
  Matrix<double> left_;
  Matrix<double> right_;
};

}  // namespace

bool findSingularValues(const MatrixStack& a, char* values, char* u, char* vh, bool isFull) {
  return forEachMatrix<Svd>(a, 16, values, u, vh, isFull);
}

}  // namespace nd::kernels
