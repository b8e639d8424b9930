// Distributions of counts. Each is set up once for its parameters, and gives whole doubles.
#pragma once

#include "kernels/random/pcg64.h"

namespace nd::kernels::random {

class Poisson {
 public:
  explicit Poisson(double mean);
  double operator()(Pcg64& bits) const;

 private:
  double byRejection(Pcg64& bits) const;

  double mean_;
  double chanceOfNone_;
};

class Binomial {
 public:
  Binomial(double trials, double chance);
  double operator()(Pcg64& bits) const;

 private:
  double byInversion(Pcg64& bits) const;
  double byRejection(Pcg64& bits) const;
  bool isUnderDensity(double count, double height) const;

  bool countsFailures_;  // The rarer outcome is the one that is drawn.
  double n_;
  double p_;
  double q_;
  double chanceOfNone_ = 0;

  // The hat of the rejection method: a triangle, parallelograms on it, and an exponential tail on each side.
  double mode_ = 0;
  double radius_ = 0;
  double lift_ = 0;
  double leftRate_ = 0;
  double rightRate_ = 0;
};

}  // namespace nd::kernels::random
