#include "ops/statistics/quantile_methods.h"

#include <algorithm>
#include <cmath>

#include "runtime/error.h"

namespace nd {
namespace {

// A rank, counted from 0, with a fractional part for the methods that interpolate.
template <class Real>
Real exactRank(QuantileMethod method, Real q, Index count) {
  const auto n = static_cast<Real>(count);
  const Real linear = static_cast<Real>(count - 1) * q;
  const auto plotted = [=](double alpha, double beta) {
    return n * q + (static_cast<Real>(alpha) + q * static_cast<Real>(1 - alpha - beta)) - 1;
  };
  switch (method) {
    using enum QuantileMethod;
    case InvertedCdf:
      return std::ceil(n * q - 1);
    case ClosestObservation:
      return std::nearbyint(n * q) - 1;
    case Lower:
      return std::floor(linear);
    case Higher:
      return std::ceil(linear);
    case Nearest:
      return std::nearbyint(linear);
    case Linear:
      return linear;
    case Midpoint:
      return (std::floor(linear) + std::ceil(linear)) / 2;
    case AveragedInvertedCdf:
    case InterpolatedInvertedCdf:
      return plotted(0, 1);
    case Hazen:
      return plotted(0.5, 0.5);
    case Weibull:
      return plotted(0, 0);
    case MedianUnbiased:
      return plotted(1.0 / 3, 1.0 / 3);
    case NormalUnbiased:
      break;
  }
  return plotted(0.375, 0.375);
}

}  // namespace

QuantileMethod quantileMethodNamed(std::string_view name) {
  using enum QuantileMethod;
  static constexpr std::pair<std::string_view, QuantileMethod> kMethods[] = {
      {"inverted_cdf", InvertedCdf},
      {"closest_observation", ClosestObservation},
      {"lower", Lower},
      {"higher", Higher},
      {"nearest", Nearest},
      {"linear", Linear},
      {"midpoint", Midpoint},
      {"averaged_inverted_cdf", AveragedInvertedCdf},
      {"interpolated_inverted_cdf", InterpolatedInvertedCdf},
      {"hazen", Hazen},
      {"weibull", Weibull},
      {"median_unbiased", MedianUnbiased},
      {"normal_unbiased", NormalUnbiased},
  };
  std::string known;
  for (const auto& [spelling, method] : kMethods) {
    if (spelling == name) return method;
    known += format(known.empty() ? "{}" : ", {}", spelling);
  }
  fail(ErrorKind::Value, "'{}' is not a method: use one of {}", name, known);
}

template <class Real>
QuantilePlace placeQuantile(QuantileMethod method, Real q, Index count) {
  const double rank = exactRank(method, q, count);
  if (rank < 0) return {0, 0, 0};
  if (rank >= static_cast<double>(count - 1)) return {count - 1, count - 1, 0};
  const auto below = static_cast<Index>(rank);
  const double fraction = rank - static_cast<double>(below);
  if (method == QuantileMethod::AveragedInvertedCdf) return {below, below + 1, fraction == 0 ? 0.5 : 1};
  return {below, below + 1, fraction};
}

template QuantilePlace placeQuantile(QuantileMethod, float, Index);
template QuantilePlace placeQuantile(QuantileMethod, double, Index);

}  // namespace nd
