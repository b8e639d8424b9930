#include "ops/linalg/least_squares.h"

#include <algorithm>
#include <cfloat>

#include "core/limits.h"
#include "ops/common/literals.h"
#include "ops/creation/copy.h"
#include "ops/creation/filling.h"
#include "ops/elementwise/complex_parts.h"
#include "ops/elementwise/where_and_clip.h"
#include "ops/linalg/decompositions.h"
#include "ops/linalg/matrices.h"
#include "ops/products/matmul.h"
#include "ops/products/products.h"
#include "ops/reduction/reductions.h"
#include "ops/shape/joining.h"
#include "ops/shape/views.h"
#include "runtime/error.h"

namespace nd::linalg {
namespace {

constexpr Index kBlockItems = 32768;

// A narrow float's own epsilon, times a modest size, would exceed 1 and so call every matrix zero.
Tensor defaultTolerance(const Tensor& a, DType dtype) {
  return weakFloat(static_cast<double>(std::max(rowsOf(a), columnsOf(a))) * floatLimits(dtype.widened()).eps);
}

Tensor exceeding(const Tensor& values, const Tensor& tolerance) {
  return apply<"greater">(values, tolerance.expanded(tolerance.ndim()));
}

// Which singular values count, given a tolerance relative to the largest of each matrix.
Tensor significant(const Tensor& values, const Tensor& rtol) {
  const Tensor largest = reduce(ufunc<"maximum">(), values, {.axes = Axes{-1}, .initial = weakInteger(0)});
  return exceeding(values, apply<"multiply">(largest, rtol));
}

Tensor countOf(const Tensor& flags) { return sum(flags, {Axes{-1}, Type::Int32}); }

// Divides each row by its singular value, or clears it if that does not count.
Tensor dividedRows(const Tensor& rows, const Tensor& values, const Tensor& counted) {
  const Tensor divisors = where(counted, values, weakFloat(INFINITY));
  return apply<"divide">(rows, divisors.expanded(divisors.ndim()));
}

// The R of a tall matrix's QR. Blocks of rows that fit the cache are first replaced by their own R, a thread to each.
Tensor triangleOf(const Tensor& a) {
  const Index width = columnsOf(a);
  const Index height = std::max(8 * width, kBlockItems / width);
  const Index blocks = rowsOf(a) / height;
  if (blocks < 2) return std::get<Tensor>(qr(a, "r"));
  const Tensor triangles = std::get<Tensor>(qr(reshape(a.sliced(0, 0, blocks * height), {blocks, height, width}), "r"));
  return triangleOf(concatenate({reshape(triangles, {-1, width}), a.sliced(0, blocks * height, rowsOf(a) % height)}));
}

// A system with the same solution, residuals and singular values, and few rows if it had many. Both sides are
// multiplied by the Q' of their joint QR, which saves finding singular vectors as tall as they are.
std::pair<Tensor, Tensor> shortened(const Tensor& a, const Tensor& sides) {
  const Index unknowns = columnsOf(a);
  const Index width = unknowns + columnsOf(sides);
  if (rowsOf(a) < std::max<Index>(64, 2 * width) || unknowns == 0 || width > 2 * unknowns) return {a, sides};
  if (sides.dtype().isComplex() && !a.dtype().isComplex()) return {a, sides};
  const Tensor triangle = triangleOf(concatenate({a, sides}, 1));
  // A NaN or an infinity in one right side has spread to the others.
  if (!allTrue(apply<"isfinite">(triangle))) return {a, sides};
  return {triangle.sliced(1, 0, unknowns), triangle.sliced(1, unknowns, width - unknowns)};
}

}  // namespace

std::vector<Tensor> lstsq(const Tensor& a, const Tensor& b, std::optional<double> rcond) {
  const Tensor sides = b.ndim() == 1 ? b.expanded(1) : b;
  requireSingleMatrix(a);
  requireSingleMatrix(sides);
  if (rowsOf(a) != rowsOf(sides))
    fail(ErrorKind::LinAlg, "shapes {} and {} do not have the same number of rows", a.shape(), b.shape());
  const DType type = resultTypeOf(a, b);
  const auto [matrix, targets] = shortened(converted(a, doubleOf(a.dtype())), sides);
  const std::vector<Tensor> factors = svd(matrix, false);
  const Tensor& u = factors[0];
  const Tensor& values = factors[1];
  // LAPACK takes a tolerance outside (0, 1) to mean the unit roundoff.
  const Tensor rtol =
      !rcond ? defaultTolerance(a, Type::Float64) : weakFloat(*rcond > 0 && *rcond < 1 ? *rcond : DBL_EPSILON / 2);
  const Tensor counted = significant(values, rtol);
  const Tensor rank = countOf(counted);
  const Tensor projected = matmul(adjoint(u), targets);
  const Tensor x = converted(matmul(adjoint(factors[2]), dividedRows(projected, values, counted)), type);

  Tensor residuals = zeros({0}, type.real());
  if (rowsOf(a) > columnsOf(a) && valueOf<double>(rank) == static_cast<double>(columnsOf(a))) {
    const Tensor misfit = apply<"subtract">(targets, matmul(u, projected));
    residuals = astype(real(vecdot(misfit, misfit, {}, 0)), type.real());
  }
  return {b.ndim() == 1 ? x.selected(1, 0) : x, residuals, rank, converted(values, type.real())};
}

Tensor pinv(const Tensor& a, const MaybeTensor& rtol, bool hermitian) {
  requireMatrices(a);
  const DType type = resultTypeOf(a);
  // NumPy keeps the dtype of an empty matrix, even an integer one.
  if (rowsOf(a) == 0 || columnsOf(a) == 0) return Tensor::empty(transposed(a).shape(), a.dtype());
  const std::vector<Tensor> factors = svd(converted(a, doubleOf(type)), false, hermitian);
  const Tensor counted = significant(factors[1], rtol ? *rtol : defaultTolerance(a, type));
  if (counted.shape() != factors[1].shape())
    fail(ErrorKind::Value, "the tolerance, of shape {}, must broadcast to the stack of shape {}", rtol->shape(),
         a.shape());
  return converted(matmul(adjoint(factors[2]), dividedRows(adjoint(factors[0]), factors[1], counted)), type);
}

Tensor matrixRank(const Tensor& a, const MaybeTensor& tol, bool hermitian, const MaybeTensor& rtol) {
  if (tol && rtol) fail(ErrorKind::Value, "give either tol or rtol, not both");
  const DType type = resultTypeOf(a).widened();
  if (a.ndim() < 2) return Tensor::scalar<std::int32_t>(anyTrue(a) ? 1 : 0);
  const Tensor values = svdvals(converted(a, type), hermitian);
  return countOf(tol ? exceeding(values, *tol) : significant(values, rtol ? *rtol : defaultTolerance(a, type)));
}

}  // namespace nd::linalg
