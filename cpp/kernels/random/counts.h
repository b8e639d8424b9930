// Distributions of counts. They give whole doubles, and the classes are set up once for their parameters.
#pragma once

#include "kernels/random/source.h"

namespace nd::kernels::random {

class Poisson {
 public:
  explicit Poisson(double mean);
  double operator()(Source& bits) const;

 private:
  double byRejection(Source& bits) const;

  double mean_;
  double chanceOfNone_;
};

class Binomial {
 public:
  Binomial(const Source& bits, double trials, double chance);
  double operator()(Source& bits) const;

 private:
  double byInversion(Source& bits) const;
  double byRejection(Source& bits) const;
  bool isUnderDensity(double count, double height) const;

  bool isLegacy_;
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

class Zipf {
 public:
  Zipf(const Source& bits, double exponent);
  double operator()(Source& bits) const;

 private:
  double excess_;  // Of the exponent over 1.
  double ratio_;
  double leastDraw_;
};

double geometric(Source& bits, double chance);
double logSeries(Source& bits, double chance);

}  // namespace nd::kernels::random
