#include "ops/random/multivariate.h"

#include "ops/common/literals.h"
#include "ops/elementwise/closeness.h"
#include "ops/elementwise/ufunc.h"
#include "ops/linalg/decompositions.h"
#include "ops/products/matmul.h"
#include "ops/shape/views.h"
#include "runtime/error.h"

namespace nd::random {
namespace {

// A matrix whose product with its own transpose is the covariance, if that is valid.
Tensor factorOf(const Tensor& covariance, const std::string& method) {
  if (method == "cholesky") return linalg::cholesky(covariance, false);
  if (method != "svd" && method != "eigh")
    fail(ErrorKind::Value, "method must be 'svd', 'eigh' or 'cholesky', got '{}'", method);
  const bool isSvd = method == "svd";
  const std::vector<Tensor> parts = isSvd ? linalg::svd(covariance, false) : linalg::eigh(covariance, "L");
  return apply<"multiply">(parts[isSvd ? 0 : 1], apply<"sqrt">(apply<"absolute">(parts[isSvd ? 1 : 0])));
}

}  // namespace

Tensor multivariateNormal(Pcg64& bits, const Tensor& mean, const Tensor& covariance, const Size& size,
                          const std::string& check, double tolerance, const std::string& method) {
  const Tensor centre = realParameter(mean, "mean");
  const Tensor spread = realParameter(covariance, "cov");
  if (centre.ndim() != 1 || spread.shape() != Shape{centre.size(), centre.size()}) {
    fail(ErrorKind::Value, "mean must be a vector and cov a square matrix of its length, got shapes {} and {}",
         centre.shape(), spread.shape());
  }
  if (check != "raise" && check != "warn" && check != "ignore")
    fail(ErrorKind::Value, "checkValid must be 'raise', 'warn' or 'ignore', got '{}'", check);
  const Tensor factor = factorOf(spread, method);
  const Tensor slack = weakFloat(tolerance);
  if (check != "ignore" && method != "cholesky" &&
      !allclose(matmul(factor, transpose(factor)), spread, slack, slack, false)) {
    fail(ErrorKind::Value, "cov is not symmetric and positive semidefinite; checkValid: 'ignore' lets it pass");
  }
  Shape shape = size.value_or(Shape());
  const Index count = checkedCount(shape, 1);
  shape.append(centre.size());
  const Tensor samples =
      matmul(standardNormal(bits, Shape{count, centre.size()}, Type::Float64, {}), transpose(factor));
  return reshape(applyInto<"add">(samples, centre, samples), shape);
}

}  // namespace nd::random
