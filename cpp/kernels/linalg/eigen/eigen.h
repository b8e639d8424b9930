// Eigen, with its matrix products and triangular solvers replaced by ours. They use the thread pool, and Eigen's own
// kernels are then neither compiled nor shipped. Every file must reach Eigen through this header.
//
// The three templates specialised here are among those that Eigen's BLAS backend specialises.
#pragma once

#define EIGEN_NO_IO

#include <Eigen/Core>

#include "kernels/linalg/matrix_view.h"

namespace nd::kernels {

template <int kOrder, int kMode = 0, class T>
MatrixView<T> eigenView(const T* data, Index rows, Index columns, Index stride, bool isConjugated = false) {
  constexpr bool kByRows = kOrder == Eigen::RowMajor;
  constexpr Part kPart = (kMode & Eigen::Lower) != 0   ? Part::Lower
                         : (kMode & Eigen::Upper) != 0 ? Part::Upper
                                                       : Part::All;
  static_assert((kMode & Eigen::ZeroDiag) == 0);
  return {const_cast<T*>(data),
          rows,
          columns,
          kByRows ? stride : 1,
          kByRows ? 1 : stride,
          isConjugated && Eigen::NumTraits<T>::IsComplex,
          kPart,
          (kMode & Eigen::UnitDiag) != 0};
}

// c += factor * a * b, in the form in which Eigen calls it. The mode selects a triangle of c, or with 0 all of it.
template <int kMode, int kOrderA, bool kConjugateA, int kOrderB, bool kConjugateB>
struct EigenProduct {
  template <class T>
  static void run(Index rows, Index columns, Index depth, const T* a, Index strideA, const T* b, Index strideB, T* c,
                  Index /*increment*/, Index strideC, const T& factor, const auto&... /*blocking*/) {
    addProduct(eigenView<Eigen::ColMajor, kMode>(c, rows, columns, strideC),
               eigenView<kOrderA>(a, rows, depth, strideA, kConjugateA),
               eigenView<kOrderB>(b, depth, columns, strideB, kConjugateB), factor);
  }
};

template <int kSide, int kMode, bool kConjugate, int kOrder>
struct EigenSolve {
  template <class T>
  static void run(Index size, Index count, const T* items, Index stride, T* b, Index /*increment*/, Index strideB,
                  const auto& /*blocking*/) {
    const MatrixView<T> triangle = eigenView<kOrder, kMode>(items, size, size, stride, kConjugate);
    if constexpr (kSide == Eigen::OnTheLeft) {
      solveTriangular(triangle, eigenView<Eigen::ColMajor>(b, size, count, strideB));
    } else {
      solveTriangular(triangle.transposed(), eigenView<Eigen::RowMajor>(b, size, count, strideB));
    }
  }
};

}  // namespace nd::kernels

namespace Eigen::internal {

template <class T, int kOrderA, bool kConjugateA, int kOrderB, bool kConjugateB>
struct general_matrix_matrix_product<Index, T, kOrderA, kConjugateA, T, kOrderB, kConjugateB, ColMajor, 1>
    : nd::kernels::EigenProduct<0, kOrderA, kConjugateA, kOrderB, kConjugateB> {
  using Traits = gebp_traits<T, T>;
};

template <class T, int kOrderA, bool kConjugateA, int kOrderB, bool kConjugateB, int kMode>
struct general_matrix_matrix_triangular_product<Index, T, kOrderA, kConjugateA, T, kOrderB, kConjugateB, ColMajor, 1,
                                                kMode> {
  static void run(Index size, auto&&... rest) {
    nd::kernels::EigenProduct<kMode, kOrderA, kConjugateA, kOrderB, kConjugateB>::run(size, size, rest...);
  }
};

template <class T, int kMode, bool kConjugate, int kOrder>
struct triangular_solve_matrix<T, Index, OnTheLeft, kMode, kConjugate, kOrder, ColMajor, 1>
    : nd::kernels::EigenSolve<OnTheLeft, kMode, kConjugate, kOrder> {};

template <class T, int kMode, bool kConjugate, int kOrder>
struct triangular_solve_matrix<T, Index, OnTheRight, kMode, kConjugate, kOrder, ColMajor, 1>
    : nd::kernels::EigenSolve<OnTheRight, kMode, kConjugate, kOrder> {};

}  // namespace Eigen::internal
