#include "ops/random/multivariate.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include "kernels/random/bounded.h"
#include "kernels/random/counts.h"
#include "kernels/random/covariance.h"
#include "kernels/random/gamma.h"
#include "kernels/random/hypergeometric.h"
#include "ops/common/literals.h"
#include "ops/creation/copy.h"
#include "ops/creation/filling.h"
#include "ops/elementwise/closeness.h"
#include "ops/elementwise/ufunc.h"
#include "ops/linalg/decompositions.h"
#include "ops/products/matmul.h"
#include "ops/random/draw.h"
#include "ops/random/standard.h"
#include "ops/shape/views.h"
#include "runtime/error.h"
#include "runtime/function_ref.h"

namespace nd::random {
namespace {

namespace kernel = kernels::random;

Shape withLastAxis(Shape shape, Index length) {
  shape.append(length);
  return shape;
}

Tensor vectorParameter(const Tensor& values, std::string_view name, Range range) {
  if (values.ndim() != 1) fail(ErrorKind::Value, "{} must be a vector, got shape {}", name, values.shape());
  return realParameter(values, name, range);
}

// Vectors of float64 or int64 that start as zeros. `fill` is given each one's number, and its first element.
Tensor drawVectors(const Size& size, Index length, DType dtype, FunctionRef<void(Index, char*)> fill) {
  Tensor samples = zeros(withLastAxis(size.value_or(Shape()), length), dtype);
  for (Index i = 0, total = samples.size(); i * length < total; ++i)
    fill(i, samples.data() + i * length * sizeof(double));
  return samples;
}

// The last chance is not used: it is what the others leave. Kahan's sum keeps a long row within the tolerance.
void requireRoomForLast(std::span<const double> chances) {
  double total = 0;
  double lost = 0;
  for (const double chance : chances.first(chances.size() - 1)) {
    const double next = total + (chance - lost);
    lost = (next - total) - (chance - lost);
    total = next;
  }
  if (total > 1 + 1e-12) fail(ErrorKind::Value, "pvals before the last must add up to at most 1, got {}", total);
}

// A matrix whose product with its own transpose is the covariance, if that is valid.
Tensor factorOf(const Tensor& covariance, const std::string& method, bool isLegacy) {
  if (isLegacy) {
    Tensor factor = copy(covariance);
    if (kernel::factorAsLapack(factor.items<double>().data(), factor.shape(0))) return factor;
  }
  if (method == "cholesky") return linalg::cholesky(covariance, false);
  if (method != "svd" && method != "eigh")
    fail(ErrorKind::Value, "method must be 'svd', 'eigh' or 'cholesky', got '{}'", method);
  const bool isSvd = method == "svd";
  const std::vector<Tensor> parts = isSvd ? linalg::svd(covariance, false) : linalg::eigh(covariance, "L");
  return apply<"multiply">(parts[isSvd ? 0 : 1], apply<"sqrt">(apply<"absolute">(parts[isSvd ? 1 : 0])));
}

}  // namespace

Tensor multivariateNormal(Source& bits, const Tensor& mean, const Tensor& covariance, const Size& size,
                          const std::string& check, double tolerance, const std::string& method) {
  const Tensor centre = realParameter(mean, "mean");
  const Tensor spread = realParameter(covariance, "cov");
  if (centre.ndim() != 1 || spread.shape() != Shape{centre.size(), centre.size()}) {
    fail(ErrorKind::Value, "mean must be a vector and cov a square matrix of its length, got shapes {} and {}",
         centre.shape(), spread.shape());
  }
  if (check != "raise" && check != "warn" && check != "ignore")
    fail(ErrorKind::Value, "checkValid must be 'raise', 'warn' or 'ignore', got '{}'", check);
  const Tensor factor = factorOf(spread, method, bits.isLegacy());
  const Tensor slack = weakFloat(tolerance);
  if (check != "ignore" && method != "cholesky" &&
      !allclose(matmul(factor, transpose(factor)), spread, slack, slack, false)) {
    fail(ErrorKind::Value, "cov is not symmetric and positive semidefinite; checkValid: 'ignore' lets it pass");
  }
  const Shape shape = size.value_or(Shape());
  const Shape rows = {checkedCount(shape, 1), centre.size()};
  const Tensor normals =
      bits.isLegacy() ? draw(bits, distributionNamed("plainNormal"), {}, rows) : standardNormal(bits, rows, {}, {});
  const Tensor samples = matmul(normals, transpose(factor));
  return reshape(applyInto<"add">(samples, centre, samples), withLastAxis(shape, centre.size()));
}

Tensor dirichlet(Source& bits, const Tensor& alpha, const Size& size) {
  const Tensor checked = vectorParameter(alpha, "alpha", bits.isLegacy() ? Range::Positive : Range::Any);
  const std::span<const double> weights = checked.items<double>();
  const Index length = checked.size();
  // Gammas of small shapes can all underflow, so a Generator then breaks pieces off a stick instead.
  bool breaksStick = !bits.isLegacy();
  std::vector<double> weightFrom(length + 1);
  for (Index j = length - 1; j >= 0; --j) {
    requireWithin(weights[j] + 0.0, Range::NotNegative, "alpha");  // Adding 0 lets -0 pass.
    breaksStick = breaksStick && weights[j] < 0.1;
    weightFrom[j] = weightFrom[j + 1] + weights[j];
  }
  return drawVectors(size, length, Type::Float64, [&](Index /*number*/, char* first) {
    auto* const shares = reinterpret_cast<double*>(first);
    if (breaksStick) {
      double stick = weightFrom[0] > 0 ? 1 : 0;
      for (Index j = 0; j < length - 1 && weightFrom[j] > 0; ++j) {
        const double piece = kernel::beta(bits, weights[j], weightFrom[j + 1]);
        shares[j] = stick * piece;
        stick *= 1 - piece;
      }
      shares[length - 1] = stick;
      return;
    }
    double total = 0;
    for (Index j = 0; j < length; ++j) total += shares[j] = kernel::standardGamma(bits, weights[j]);
    for (Index j = 0; j < length; ++j) shares[j] *= 1 / total;
  });
}

// Each count is binomial, given those before it.
Tensor multinomial(Source& bits, const Tensor& trials, const Tensor& chances, const Size& size) {
  if (bits.isLegacy() && trials.ndim() > 0) fail(ErrorKind::Type, "n must be one number, got shape {}", trials.shape());
  if (chances.ndim() == 0 || chances.shape().back() == 0 || (bits.isLegacy() && chances.ndim() > 1))
    fail(ErrorKind::Value, "pvals must be a vector that is not empty, got shape {}", chances.shape());
  const Index length = chances.shape().back();
  const Tensor counts = realParameter(trials, "n", Range::Count);
  const Tensor rows = realParameter(chances, "pvals", Range::Chance);
  for (Index start = 0; start < rows.size(); start += length)
    requireRoomForLast(rows.items<double>().subspan(start, length));

  const Shape shape = sampleShape(size, broadcastShapes(counts.shape(), rows.shape().slice(0, rows.ndim() - 1)));
  const bool sharesRow = rows.size() == length;
  const Tensor eachCount = contiguous(counts.broadcast(shape));
  const Tensor eachRow = sharesRow ? rows : contiguous(rows.broadcast(withLastAxis(shape, length)));
  return drawVectors(shape, length, Type::Int64, [&](Index number, char* first) {
    auto* const outcomes = reinterpret_cast<std::int64_t*>(first);
    const double* const row = reinterpret_cast<const double*>(eachRow.data()) + (sharesRow ? 0 : number * length);
    double trialsLeft = reinterpret_cast<const double*>(eachCount.data())[number];
    double chanceLeft = 1;
    for (Index j = 0; j < length - 1; chanceLeft -= row[j++]) {
      const double count = kernel::Binomial(bits, trialsLeft, std::min(row[j] / chanceLeft, 1.0))(bits);
      outcomes[j] = countOf(count);
      trialsLeft -= count;
      if (trialsLeft == 0) break;
    }
    outcomes[length - 1] = countOf(trialsLeft);
  });
}

Tensor multivariateHypergeometric(Source& bits, const Tensor& colors, std::int64_t taken, const Size& size,
                                  const std::string& method) {
  const bool usesUrn = method == "count";
  if (!usesUrn && method != "marginals")
    fail(ErrorKind::Value, "method must be 'marginals' or 'count', got '{}'", method);
  const Tensor checked = vectorParameter(colors, "colors", Range::Count);
  const std::span<const double> stocks = checked.items<double>();
  const Index length = checked.size();
  const double total = std::accumulate(stocks.begin(), stocks.end(), 0.0);
  if (total >= 1e9) fail(ErrorKind::Value, "colors must add up to less than 1e9, got {}", total);
  const auto items = static_cast<Index>(total);
  if (taken < 0 || taken > items) fail(ErrorKind::Value, "cannot take {} different items from {}", taken, total);
  // The smaller part is the one that is drawn.
  const auto fewer = static_cast<Index>(std::min(taken, items - taken));

  // The color of each item, in the order that the last sample left them in.
  const Tensor urn = Tensor::empty({usesUrn ? items : 0}, Type::Int32);
  std::int32_t* const balls = urn.items<std::int32_t>().data();
  for (Index j = 0, end = 0; usesUrn && j < length; end += static_cast<Index>(stocks[j++]))
    std::fill_n(balls + end, static_cast<Index>(stocks[j]), j);

  return drawVectors(size, length, Type::Int64, [&](Index /*number*/, char* first) {
    auto* const counts = reinterpret_cast<std::int64_t*>(first);
    if (usesUrn) {
      for (Index i = 0; i < fewer; ++i) {
        std::swap(balls[i], balls[i + kernel::BoundedDraws(bits).maskedUpTo(items - 1 - i)]);
        ++counts[balls[i]];
      }
    } else {
      double wanted = fewer;
      double later = total;
      // No item comes after the last color, so its count takes no draw.
      for (Index j = 0; j < length && wanted > 0; ++j) {
        later -= stocks[j];
        const double count = j == length - 1 ? wanted : kernel::Hypergeometric(bits, stocks[j], later, wanted)(bits);
        counts[j] = countOf(count);
        wanted -= count;
      }
    }
    for (Index j = 0; fewer < taken && j < length; ++j) counts[j] = countOf(stocks[j]) - counts[j];
  });
}

}  // namespace nd::random
