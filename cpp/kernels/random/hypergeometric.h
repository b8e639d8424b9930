#pragma once

#include "kernels/random/source.h"

namespace nd::kernels::random {

// The good items among some that are taken without replacement. It is set up once, and gives whole doubles.
class Hypergeometric {
 public:
  Hypergeometric(const Source& bits, double good, double bad, double taken);
  double operator()(Source& bits) const;

 private:
  double byPicking(Source& bits) const;
  double byLegacyPicking(Source& bits) const;
  double byRatio(Source& bits) const;
  // Minus the logarithm of the chance of so many rare items, up to a constant.
  double surprise(double count) const;

  double good_;
  double bad_;
  double taken_;
  double total_;
  double rare_;   // The smaller of good and bad.
  double fewer_;  // The smaller of the part that is taken and the part that is left.
  bool picks_;

  // The hat of the ratio method.
  double centre_ = 0;
  double width_ = 0;
  double end_ = 0;
  double surpriseAtMode_ = 0;
};

}  // namespace nd::kernels::random
