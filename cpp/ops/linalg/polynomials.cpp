#include "ops/linalg/polynomials.h"

#include <algorithm>
#include <array>

#include "core/limits.h"
#include "ops/common/literals.h"
#include "ops/creation/copy.h"
#include "ops/creation/filling.h"
#include "ops/creation/matrices.h"
#include "ops/elementwise/complex_parts.h"
#include "ops/linalg/least_squares.h"
#include "ops/linalg/matrices.h"
#include "ops/linalg/norms.h"
#include "ops/linalg/solving.h"
#include "ops/products/contraction.h"
#include "ops/products/matmul.h"
#include "ops/products/products.h"
#include "ops/reduction/reductions.h"
#include "ops/shape/joining.h"
#include "ops/shape/views.h"
#include "runtime/error.h"

namespace nd {
namespace {

// The eigenvalues of the companion matrix. The first coefficient is not zero.
Tensor companionRoots(const Tensor& coefficients) {
  const DType type = linalg::resultTypeOf(coefficients);
  const Tensor p = converted(coefficients, linalg::doubleOf(type));
  const Index degree = p.size() - 1;
  const Tensor companion = eye(degree, degree, -1, p.dtype());
  applyInto<"divide">(companion.selected(0, 0), apply<"negative">(p.sliced(0, 1, degree)), p.selected(0, 0));
  const Tensor values = linalg::eigvals(companion);
  if (!type.isComplex() && !anyTrue(imag(values))) return astype(real(values), type);
  return converted(values, linalg::complexOf(type));
}

void checkPoints(const Tensor& x, const Tensor& y, const MaybeTensor& weights) {
  if (x.ndim() != 1 || x.size() == 0)
    fail(ErrorKind::Type, "x must be a vector that is not empty, got shape {}", x.shape());
  if (y.ndim() < 1 || y.ndim() > 2 || y.shape(0) != x.size())
    fail(ErrorKind::Type, "y must have 1 or 2 axes and a row for each x, got shapes {} and {}", x.shape(), y.shape());
  if (weights && weights->shape() != x.shape())
    fail(ErrorKind::Type, "w must have the shape of x, {}, got {}", x.shape(), weights->shape());
}

Tensor byRow(const Tensor& vector, const Tensor& target) { return target.ndim() == 2 ? vector.expanded(1) : vector; }

// `basis` has been divided by `scales`, column by column.
Tensor covarianceOf(const Tensor& basis, const Tensor& scales, const std::vector<Tensor>& fit, bool isScaled) {
  const Tensor unscaled = apply<"divide">(linalg::inv(matmul(linalg::transposed(basis), basis)), outer(scales, scales));
  Tensor shaped = fit[0].ndim() == 2 ? unscaled.expanded(2) : unscaled;
  if (!isScaled) return shaped;
  const Index freedom = basis.shape(0) - basis.shape(1);
  if (freedom <= 0)
    fail(ErrorKind::Value, "scaling the covariance needs more than {} points, got {}", basis.shape(1), basis.shape(0));
  if (fit[1].size() == 0)
    fail(ErrorKind::Value, "the points do not determine {} coefficients, so they have no covariance", basis.shape(1));
  return apply<"multiply">(shaped, apply<"divide">(fit[1], weakInteger(freedom)));
}

}  // namespace

Tensor polyval(const Tensor& coefficients, const Tensor& x) {
  if (coefficients.ndim() == 0) fail(ErrorKind::Type, "the coefficients must have at least one axis, got a scalar");
  const DType type = productType(std::array{coefficients, x});
  if (coefficients.shape(0) == 0) return zeros(x.shape(), x.dtype());
  const Tensor points = converted(x, type.widened());
  const Tensor y = zeros(broadcastShapes(x.shape(), coefficients.selected(0, 0).shape()), type.widened());
  for (Index i = 0; i < coefficients.shape(0); ++i) {
    applyInto<"add">(y, applyInto<"multiply">(y, y, points), coefficients.selected(0, i));
  }
  return converted(y, type);
}

Tensor roots(const Tensor& coefficients) {
  if (coefficients.ndim() != 1)
    fail(coefficients.ndim() == 0 ? ErrorKind::Type : ErrorKind::Value,
         "the coefficients must be a vector, got shape {}", coefficients.shape());
  requireNumeric(coefficients.dtype());
  const Tensor& p = coefficients;
  const Tensor flags = contiguous(p, Type::Bool);
  const std::span<bool> isUsed = flags.items<bool>();
  const Index first = std::ranges::find(isUsed, true) - isUsed.begin();
  if (first == p.size()) return zeros({0}, Type::Float64);
  const Index trailingZeros = std::find(isUsed.rbegin(), isUsed.rend(), true) - isUsed.rbegin();
  const Index count = p.size() - first - trailingZeros;
  const Tensor found = count > 1 ? companionRoots(p.sliced(0, first, count)) : zeros({0}, Type::Float64);
  return concatenate({found, zeros({trailingZeros}, found.dtype())});
}

linalg::OneOrSeveral polyfit(const Tensor& x, const Tensor& y, int degree, std::optional<double> rcond, bool full,
                             const MaybeTensor& weights, const std::variant<std::string, bool>& covariance) {
  if (degree < 0) fail(ErrorKind::Value, "the degree must not be negative, got {}", degree);
  checkPoints(x, y, weights);
  const auto* const mode = std::get_if<std::string>(&covariance);
  if (mode != nullptr && *mode != "unscaled")
    fail(ErrorKind::Value, "cov must be true, false or 'unscaled', got '{}'", *mode);
  const DType precision = linalg::resultTypeOf(x).widened().real();
  const double tolerance = rcond.value_or(static_cast<double>(x.size()) * floatLimits(precision).eps);

  const Tensor basis = vander(converted(x, linalg::doubleOf(x.dtype())), std::int64_t{degree} + 1, false);
  const Tensor sides = astype(y, linalg::resultTypeOf(y).widened());
  if (weights) {
    applyInto<"multiply">(basis, basis, byRow(*weights, basis));
    applyInto<"multiply">(sides, sides, byRow(*weights, sides));
  }
  // Columns of one length give a far better conditioned problem.
  const Tensor scales = linalg::vectorNorm(basis, Axes{0}, false, {});
  applyInto<"divide">(basis, basis, scales);
  std::vector<Tensor> fit = linalg::lstsq(basis, sides, tolerance);
  fit[0] = apply<"divide">(fit[0], byRow(scales, fit[0]));
  if (full) {
    fit.push_back(astype(Tensor::scalar(tolerance), rcond ? Type::Float64 : precision));
    return fit;
  }
  if (mode == nullptr && !std::get<bool>(covariance)) return fit[0];
  return std::vector{fit[0], covarianceOf(basis, scales, fit, mode == nullptr)};
}

}  // namespace nd
