// Eigen's real Schur form spends its time applying reflectors of three items, each through a general product and
// three passes. These specialisations make one pass and round alike. They must be seen before RealSchur is used.
#pragma once

#include "kernels/linalg/eigen/eigen.h"

#include <Eigen/Householder>
#include <array>

namespace Eigen {

template <>
template <>
inline void MatrixBase<Block<MatrixXd>>::applyHouseholderOnTheLeft(const Vector2d& essential, const double& tau,
                                                                   double* /*workspace*/) {
  if (tau == 0) return;
  const auto [factor, second, third] = std::array{tau, essential[0], essential[1]};
  const Index stride = outerStride();
  double* const items = derived().data();
  for (Index at = 0, end = cols() * stride; at < end; at += stride) {
    const double sum = second * items[at + 1] + third * items[at + 2] + items[at];
    items[at] -= factor * sum;
    items[at + 1] -= factor * second * sum;
    items[at + 2] -= factor * third * sum;
  }
}

template <>
template <>
inline void MatrixBase<Block<MatrixXd>>::applyHouseholderOnTheRight(const Vector2d& essential, const double& tau,
                                                                    double* /*workspace*/) {
  if (tau == 0) return;
  const auto [factor, second, third] = std::array{tau, essential[0], essential[1]};
  const Index height = rows();
  double* const xs = derived().data();
  double* const ys = xs + outerStride();
  double* const zs = ys + outerStride();
#pragma clang loop vectorize(assume_safety)
  for (Index row = 0; row < height; ++row) {
    const double amount = factor * (second * ys[row] + third * zs[row] + xs[row]);
    xs[row] -= amount;
    ys[row] -= amount * second;
    zs[row] -= amount * third;
  }
}

}  // namespace Eigen
