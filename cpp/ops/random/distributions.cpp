#include "ops/random/distributions.h"

#include <cmath>

#include "kernels/random/counts.h"
#include "kernels/random/gamma.h"
#include "kernels/random/standard.h"
#include "ops/creation/copy.h"
#include "ops/elementwise/ufunc.h"
#include "runtime/error.h"
#include "runtime/function_ref.h"

namespace nd::random {
namespace {

namespace draw = kernels::random;

struct Rule {
  std::string_view text;
  bool (*allows)(double);
};

// As in NumPy, the first two rules accept a NaN parameter, and the samples are then NaN.
constexpr Rule kNotNegative = {"must not be negative", [](double x) { return std::isnan(x) || !std::signbit(x); }};
constexpr Rule kPositive = {"must be positive", [](double x) { return std::isnan(x) || x > 0; }};
constexpr Rule kChance = {"must be from 0 to 1", [](double x) { return x >= 0 && x <= 1; }};
constexpr Rule kTrials = {"must be a whole number from 0 to 2^53 - 1",
                          [](double x) { return x >= 0 && x < 0x1p53 && x == std::floor(x); }};
// Ten standard deviations more must still fit in an int64.
constexpr Rule kPoissonMean = {"must be from 0 to 9.2e18",
                               [](double x) { return x >= 0 && x <= 0x1p63 - 10 * std::sqrt(0x1p63); }};

Tensor checked(const Tensor& parameter, std::string_view name, const Rule& rule) {
  Tensor values = realParameter(parameter, name);
  for (const double value : values.items<double>()) {
    if (!rule.allows(value)) fail(ErrorKind::Value, "{} {}, got {}", name, rule.text, value);
  }
  return values;
}

// Calls `next` with the parameters of each sample in turn. The dtype is float64 or int64.
Tensor drawEach(const Shape& shape, DType dtype, const Tensor& first, const Tensor& second,
                FunctionRef<double(double, double)> next) {
  const auto spread = [&](const Tensor& values) {
    return values.size() == 1 ? values : contiguous(values.broadcast(shape));
  };
  Tensor samples = Tensor::empty(shape, dtype);
  const Tensor parameters[] = {spread(first), spread(second)};
  const std::span<const double> firsts = parameters[0].items<double>();
  const std::span<const double> seconds = parameters[1].items<double>();
  const bool isWhole = dtype == Type::Int64;
  for (Index i = 0; double& sample : samples.items<double>()) {
    const double value = next(firsts[firsts.size() == 1 ? 0 : i], seconds[seconds.size() == 1 ? 0 : i]);
    sample = isWhole ? std::bit_cast<double>(static_cast<std::int64_t>(value)) : value;
    ++i;
  }
  return samples;
}

// The same for a distribution that is costly to set up, which is done again only when the parameters change.
template <class Distribution>
Tensor drawCounts(Pcg64& bits, const Size& size, const Tensor& first, const Tensor& second,
                  Distribution (*setUp)(double, double)) {
  std::optional<Distribution> distribution;
  std::pair<double, double> current;
  return drawEach(sampleShape(size, first, second), Type::Int64, first, second, [&](double a, double b) {
    if (!distribution || current != std::pair(a, b)) distribution = setUp(a, b);
    current = {a, b};
    return (*distribution)(bits);
  });
}

Tensor drawStandard(Pcg64& bits, bool isNormal, const Size& size, DType dtype, const MaybeTensor& out) {
  if (dtype != Type::Float32 && dtype != Type::Float64)
    fail(ErrorKind::Type, "dtype must be float32 or float64, got {}", dtype);
  if (out && out->dtype() != dtype) fail(ErrorKind::Type, "out must have the dtype {}, got {}", dtype, out->dtype());
  // NumPy fills an `out` in Fortran order as it lies in memory.
  if (out && !out->isContiguous() && reversedAxes(*out).isContiguous()) {
    if (size) requireOutput(*out, *size);
    return reversedAxes(drawStandard(bits, isNormal, std::nullopt, dtype, reversedAxes(*out)));
  }
  const Tensor samples = Tensor::empty(size ? *size : out ? out->shape() : Shape(), dtype);
  visitType(kFloats, dtype, [&]<class T>() {
    isNormal ? draw::fillNormal(bits, samples.items<T>()) : draw::fillUniform(bits, samples.items<T>());
  });
  return deliver(samples, out);
}

Tensor drawStretched(Pcg64& bits, bool isNormal, const Tensor& origin, const Tensor& scale, const Size& size) {
  const Tensor samples = drawStandard(bits, isNormal, sampleShape(size, origin, scale), Type::Float64, {});
  return applyInto<"add">(samples, origin, applyInto<"multiply">(samples, scale, samples));
}

}  // namespace

Tensor realParameter(const Tensor& values, std::string_view name) {
  if (!values.dtype().isReal()) fail(ErrorKind::Type, "{} must be real, got {}", name, values.dtype());
  return contiguous(values, Type::Float64);
}

Shape sampleShape(const Size& size, const Tensor& first, const Tensor& second) {
  Shape shape = broadcastShapes(first.shape(), second.shape());
  if (!size) return shape;
  checkedCount(*size, 1);
  if (broadcastShapes(shape, *size) != *size)
    fail(ErrorKind::Value, "parameters of shape {} do not broadcast to the size {}", shape, *size);
  return *size;
}

Tensor random(Pcg64& bits, const Size& size, DType dtype, const MaybeTensor& out) {
  return drawStandard(bits, false, size, dtype, out);
}

Tensor standardNormal(Pcg64& bits, const Size& size, DType dtype, const MaybeTensor& out) {
  return drawStandard(bits, true, size, dtype, out);
}

Tensor uniform(Pcg64& bits, const Tensor& low, const Tensor& high, const Size& size) {
  const Tensor origin = realParameter(low, "low");
  const Tensor widths = apply<"subtract">(realParameter(high, "high"), origin);
  for (const double width : widths.items<double>()) {
    if (!std::isfinite(width)) fail(ErrorKind::Overflow, "high - low must be finite, got {}", width);
  }
  return drawStretched(bits, false, origin, checked(widths, "high - low", kNotNegative), size);
}

Tensor normal(Pcg64& bits, const Tensor& mean, const Tensor& deviation, const Size& size) {
  return drawStretched(bits, true, realParameter(mean, "loc"), checked(deviation, "scale", kNotNegative), size);
}

Tensor lognormal(Pcg64& bits, const Tensor& mean, const Tensor& sigma, const Size& size) {
  const Tensor logarithms =
      drawStretched(bits, true, realParameter(mean, "mean"), checked(sigma, "sigma", kNotNegative), size);
  return applyInto<"exp">(logarithms, logarithms);
}

Tensor exponential(Pcg64& bits, const Tensor& scale, const Size& size) {
  const Tensor scales = checked(scale, "scale", kNotNegative);
  const Tensor samples = Tensor::empty(sampleShape(size, scales, scales), Type::Float64);
  draw::fillExponential(bits, samples.items<double>());
  return applyInto<"multiply">(samples, scales, samples);
}

Tensor gamma(Pcg64& bits, const Tensor& shape, const Tensor& scale, const Size& size) {
  const Tensor shapes = checked(shape, "shape", kNotNegative);
  const Tensor scales = checked(scale, "scale", kNotNegative);
  return drawEach(sampleShape(size, shapes, scales), Type::Float64, shapes, scales,
                  [&](double k, double theta) { return theta * draw::standardGamma(bits, k); });
}

Tensor beta(Pcg64& bits, const Tensor& a, const Tensor& b, const Size& size) {
  const Tensor firsts = checked(a, "a", kPositive);
  const Tensor seconds = checked(b, "b", kPositive);
  return drawEach(sampleShape(size, a, b), Type::Float64, firsts, seconds,
                  [&](double first, double second) { return draw::beta(bits, first, second); });
}

Tensor binomial(Pcg64& bits, const Tensor& trials, const Tensor& chance, const Size& size) {
  const Tensor counts = checked(trials, "n", kTrials);
  return drawCounts(
      bits, size, counts, checked(chance, "p", kChance), +[](double n, double p) { return draw::Binomial(n, p); });
}

Tensor poisson(Pcg64& bits, const Tensor& mean, const Size& size) {
  const Tensor means = checked(mean, "lam", kPoissonMean);
  return drawCounts(bits, size, means, means, +[](double lam, double /*again*/) { return draw::Poisson(lam); });
}

}  // namespace nd::random
