// Where a quantile lies among sorted samples: the nine methods of Hyndman and Fan, and NumPy's four older ones.
#pragma once

#include <cstdint>
#include <string_view>

#include "runtime/index.h"

namespace nd {

enum class QuantileMethod : std::uint8_t {
  InvertedCdf,
  ClosestObservation,
  Lower,
  Higher,
  Nearest,
  // The rest interpolate.
  Linear,
  Midpoint,
  AveragedInvertedCdf,
  InterpolatedInvertedCdf,
  Hazen,
  Weibull,
  MedianUnbiased,
  NormalUnbiased,
};

// A ValueError for an unknown name.
QuantileMethod quantileMethodNamed(std::string_view name);
inline bool interpolates(QuantileMethod method) { return method >= QuantileMethod::Linear; }

// The quantile is this fraction of the way from one rank's sample to the other's.
struct QuantilePlace {
  Index below;
  Index above;
  double fraction;
};

// Computes in the type of `q`, float or double, since its rounding decides on which side of a sample a place falls.
template <class Real>
QuantilePlace placeQuantile(QuantileMethod method, Real q, Index count);

}  // namespace nd
