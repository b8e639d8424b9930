#include "ops/products/distances.h"

#include "kernels/distances.h"
#include "ops/creation/copy.h"
#include "runtime/error.h"

namespace nd {
namespace {

using kernels::Metric;

Metric metricNamed(std::string_view name) {
  if (name == "euclidean") return Metric::Euclidean;
  if (name == "sqeuclidean") return Metric::SquaredEuclidean;
  if (name == "cityblock") return Metric::Cityblock;
  if (name == "chebyshev") return Metric::Chebyshev;
  if (name == "cosine") return Metric::Cosine;
  fail(ErrorKind::Value,
       "the metric '{}' is not supported: it must be euclidean, sqeuclidean, cityblock, chebyshev or cosine", name);
}

Tensor asMatrix(const Tensor& points, const char* name) {
  if (!points.dtype().isReal()) fail(ErrorKind::Type, "{} must hold real numbers, got {}", name, points.dtype());
  if (points.ndim() != 2)
    fail(ErrorKind::Value, "{} must have a row for each point, got shape {}", name, points.shape());
  return contiguous(points, Type::Float64);
}

kernels::Points pointsIn(const Tensor& matrix) {
  return {matrix.items<double>().data(), matrix.shape(0), matrix.shape(1)};
}

}  // namespace

Tensor cdist(const Tensor& from, const Tensor& to, const std::string& metric, const MaybeTensor& out) {
  const Metric chosen = metricNamed(metric);
  const Tensor a = asMatrix(from, "XA");
  const Tensor b = asMatrix(to, "XB");
  if (a.shape(1) != b.shape(1))
    fail(ErrorKind::Value, "XA and XB must have as many columns, got shapes {} and {}", a.shape(), b.shape());
  const Tensor result = Tensor::empty({a.shape(0), b.shape(0)}, Type::Float64);
  if (result.size() > 0) kernels::distancesBetween(chosen, pointsIn(a), pointsIn(b), result.items<double>().data());
  return deliver(result, out);
}

Tensor pdist(const Tensor& points, const std::string& metric, const MaybeTensor& out) {
  const Metric chosen = metricNamed(metric);
  const Tensor matrix = asMatrix(points, "X");
  const std::int64_t count = matrix.shape(0);
  const Tensor result = Tensor::empty({checkedLength(count * (count - 1) / 2)}, Type::Float64);
  kernels::distancesWithin(chosen, pointsIn(matrix), result.items<double>().data());
  return deliver(result, out);
}

}  // namespace nd
