#include "ops/statistics/statistics.h"

#include "iter/reduce.h"
#include "ops/common/literals.h"
#include "ops/creation/copy.h"
#include "ops/creation/filling.h"
#include "ops/elementwise/complex_parts.h"
#include "ops/elementwise/where_and_clip.h"
#include "ops/products/matmul.h"
#include "ops/reduction/moments.h"
#include "ops/shape/joining.h"
#include "ops/shape/views.h"
#include "runtime/error.h"

namespace nd {
namespace {

Tensor asMatrix(const Tensor& m, DType dtype) {
  if (m.ndim() > 2) fail(ErrorKind::Value, "the variables must have at most two axes, got shape {}", m.shape());
  return converted(m.ndim() == 2 ? m : reshape(m, {1, m.size()}), dtype);
}

Tensor observationWeights(const Tensor& given, std::string_view name, Index observations) {
  if (!given.dtype().isReal()) fail(ErrorKind::Type, "{} must be real, got {}", name, given.dtype());
  if (given.shape() != Shape{observations})
    fail(ErrorKind::Value, "{} has shape {}, but there are {} observations", name, given.shape(), observations);
  if (anyTrue(apply<"less">(given, weakInteger(0)))) fail(ErrorKind::Value, "{} must not be negative", name);
  return converted(given, Type::Float64);
}

struct Weighting {
  MaybeTensor weights;
  double divisor;
};

Weighting weightingOf(const CovarianceOptions& options, Index observations) {
  MaybeTensor weights;
  if (options.frequencies) {
    weights = observationWeights(*options.frequencies, "fweights", observations);
    if (!allTrue(apply<"equal">(*weights, apply<"rint">(*weights)))) fail(ErrorKind::Type, "fweights must be integers");
  }
  if (!options.reliabilities)
    return {weights, (weights ? valueOf<double>(sum(*weights)) : static_cast<double>(observations)) - options.ddof};
  const Tensor reliabilities = observationWeights(*options.reliabilities, "aweights", observations);
  weights = weights ? apply<"multiply">(*weights, reliabilities) : reliabilities;
  const auto total = valueOf<double>(sum(*weights));
  return {weights, total - options.ddof * valueOf<double>(sum(apply<"multiply">(*weights, reliabilities))) / total};
}

DType covarianceType(const Tensor& m, const CovarianceOptions& options) {
  const DType given = options.more ? promoteTypes(m.dtype(), options.more->dtype()) : m.dtype();
  requireNumeric(given);
  const DType dtype = options.dtype.value_or(promoteTypes(given, Type::Float64));
  if (!dtype.isInexact()) fail(ErrorKind::Type, "dtype must be a floating or complex type, got {}", dtype);
  const bool isWeighted = options.frequencies || options.reliabilities;
  return isWeighted ? promoteTypes(dtype, Type::Float64) : dtype;
}

// Always a square matrix.
Tensor covarianceMatrix(const Tensor& m, const CovarianceOptions& options, DType dtype) {
  Tensor variables = asMatrix(m, dtype);
  if (!options.rowsAreVariables && m.ndim() != 1) variables = reversedAxes(variables);
  if (variables.shape(0) == 0) return Tensor::empty({0, 0}, dtype);
  if (options.more) {
    const Tensor more = asMatrix(*options.more, dtype);
    variables = concatenate({variables, options.rowsAreVariables || more.shape(0) == 1 ? more : reversedAxes(more)});
  }
  const auto [weights, divisor] = weightingOf(options, variables.shape(1));
  const Tensor centred = apply<"subtract">(variables, average(variables, Axes{1}, weights, true).first);
  const Tensor weighted = weights ? apply<"multiply">(centred, *weights) : centred;
  const Tensor products = matmul(centred, reversedAxes(dtype.isComplex() ? apply<"conj">(weighted) : weighted));
  return applyInto<"multiply">(products, products, Tensor::scalar(divisor <= 0 ? INFINITY : 1 / divisor));
}

}  // namespace

Tensor distance(const Tensor& low, const Tensor& high) {
  Tensor difference = apply<"subtract">(high, low);
  if (difference.dtype().kind() != Kind::Signed) return difference;
  return difference.reinterpreted(DType::named(format("u{}", difference.dtype())));
}

Tensor ptp(const Tensor& a, const MaybeAxes& axes, const MaybeTensor& out, bool keepdims) {
  const ReduceOptions options = {.axes = axes, .keepdims = keepdims};
  const Tensor greatest = reduce(ufunc<"maximum">(), a, options);
  const Tensor least = reduce(ufunc<"minimum">(), a, options);
  // A wider `out` holds a difference that would overflow the dtype itself.
  const bool widens = out && a.dtype().isNumeric();
  return deliver(
      apply<"subtract">(widens ? converted(greatest, promoteTypes(a.dtype(), out->dtype())) : greatest, least), out);
}

Tensor alignedWeights(const Tensor& weights, const Tensor& a, const MaybeAxes& axes) {
  requireNumeric(weights.dtype());
  if (weights.shape() == a.shape()) return converted(weights, weights.dtype());
  if (!axes)
    fail(ErrorKind::Type, "an axis is needed for weights of shape {} beside shape {}", weights.shape(), a.shape());
  const Axes along = normalizeAxes(*axes, a.ndim());
  Shape expected;
  for (const int axis : along) expected.append(a.shape(axis));
  if (weights.shape() != expected)
    fail(ErrorKind::Value, "weights have shape {}, but those axes have shape {}", weights.shape(), expected);
  Strides strides = Strides::filled(a.ndim(), 0);
  for (int i = 0; i < weights.ndim(); ++i) strides[along[i]] = weights.stride(i);
  return weights.view(keptShape(a.shape(), ~selectAxes(axes, a.ndim())), strides);
}

std::pair<Tensor, Tensor> average(const Tensor& a, const MaybeAxes& axes, const MaybeTensor& weights, bool keepdims) {
  const AxisSet reduced = selectAxes(axes, a.ndim());
  if (!weights) {
    const Tensor result = mean(a, {.axes = axes, .keepdims = keepdims});
    return {result, full(result.shape(), weakInteger(reducedCount(a.shape(), reduced)), result.dtype())};
  }
  requireNumeric(a.dtype());
  const Tensor aligned = alignedWeights(*weights, a, axes);
  const DType dtype = promoteTypes(inexactOf(a.dtype()), aligned.dtype());
  const Tensor factors = converted(aligned, dtype.widened());
  const ReduceOptions options = {.axes = axes, .keepdims = keepdims};
  const Tensor total = sum(factors, options);
  if (!allTrue(total)) fail(ErrorKind::Value, "the weights sum to zero");
  const Tensor result = apply<"divide">(sum(apply<"multiply">(converted(a, a.dtype()), factors), options), total);
  return {converted(result, dtype), full(result.shape(), total, dtype)};
}

Tensor cov(const Tensor& m, const CovarianceOptions& options) {
  const DType dtype = covarianceType(m, options);
  return squeeze(converted(covarianceMatrix(m, options, dtype.widened()), dtype));
}

Tensor corrcoef(const Tensor& m, const CovarianceOptions& options) {
  const DType dtype = covarianceType(m, options);
  const Tensor matrix = covarianceMatrix(m, options, dtype.widened());
  if (matrix.size() <= 1) return squeeze(converted(apply<"divide">(matrix, matrix), dtype));
  const Tensor deviations = apply<"sqrt">(real(matrix.view({matrix.shape(0)}, {matrix.stride(0) + matrix.stride(1)})));
  applyInto<"divide">(matrix, matrix, deviations.expanded(1));
  applyInto<"divide">(matrix, matrix, deviations);
  const auto limit = [](const Tensor& part) { clip(part, weakInteger(-1), weakInteger(1), part); };
  limit(real(matrix));
  if (dtype.isComplex()) limit(imag(matrix));
  return converted(matrix, dtype);
}

}  // namespace nd
