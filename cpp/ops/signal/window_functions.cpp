#include "ops/signal/window_functions.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "kernels/bessel.h"
#include "ops/creation/filling.h"
#include "runtime/function_ref.h"

namespace nd {
namespace {

using std::numbers::pi;

// `height` is a function of the distance from the middle, which is 1 at the ends.
Tensor window(std::int64_t requested, FunctionRef<double(double)> height) {
  const Index length = checkedLength(std::max<std::int64_t>(requested, 0));
  if (length == 1) return ones({1}, Type::Float64);
  Tensor result = Tensor::empty({length}, Type::Float64);
  const std::span<double> items = result.items<double>();
  for (Index i = 0; 2 * i < length; ++i)
    items[i] = items[length - 1 - i] =
        height(static_cast<double>(length - 1 - 2 * i) / static_cast<double>(length - 1));
  return result;
}

}  // namespace

Tensor hanning(std::int64_t length) {
  return window(length, [](double x) { return 0.5 + 0.5 * std::cos(pi * x); });
}

Tensor hamming(std::int64_t length) {
  return window(length, [](double x) { return 0.54 + 0.46 * std::cos(pi * x); });
}

Tensor blackman(std::int64_t length) {
  return window(length, [](double x) { return 0.42 + 0.5 * std::cos(pi * x) + 0.08 * std::cos(2 * pi * x); });
}

Tensor bartlett(std::int64_t length) {
  return window(length, [](double x) { return 1 - x; });
}

Tensor kaiser(std::int64_t length, double beta) {
  const double peak = std::abs(beta);
  const double atPeak = kernels::scaledBesselI0(peak);
  return window(length, [&](double x) {
    const double argument = peak * std::sqrt(1 - x * x);
    return kernels::scaledBesselI0(argument) / atPeak * std::exp(argument - peak);
  });
}

}  // namespace nd
