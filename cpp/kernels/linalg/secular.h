// The eigenvalues and eigenvectors of diag(poles) + z z', from the roots of 1 + sum z[i]^2 / (poles[i] - x).
#pragma once

#include <vector>

#include "runtime/index.h"

namespace nd::kernels {

class SecularEquation {
 public:
  // The poles ascend strictly, no weight is zero, and all are at most about 1. For singular values, `isSquared` says
  // that the poles and the roots are given as their square roots.
  SecularEquation(const std::vector<double>& poles, const std::vector<double>& weights, bool isSquared);

  // The roots ascend too.
  double root(Index number) const { return roots_[number]; }
  // An eigenvector, scaled so that its product with z is -1. It takes the place of the gaps, so ask only once.
  double* takeVector(Index number);

 private:
  double gap(double pole, double origin) const { return (pole - origin) * (isSquared_ ? pole + origin : 1); }
  double* gapsTo(Index root) { return &gaps_[root * count_]; }
  void findRoot(Index number, const std::vector<double>& squares);
  void refitWeights(Index begin, Index end);

  const std::vector<double>& poles_;
  bool isSquared_;
  Index count_;
  std::vector<double> weights_;
  std::vector<double> roots_;
  std::vector<double> gaps_;  // Each pole less each root, to full relative accuracy.
};

}  // namespace nd::kernels
