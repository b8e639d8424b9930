#include "ops/linalg/decompositions.h"

#include <algorithm>

#include "ops/common/literals.h"
#include "ops/creation/copy.h"
#include "ops/creation/filling.h"
#include "ops/creation/matrices.h"
#include "ops/indexing/take.h"
#include "ops/linalg/matrices.h"
#include "ops/reduction/reductions.h"
#include "ops/sorting/sorting.h"
#include "runtime/error.h"

namespace nd::linalg {
namespace {

void requireFinite(const Tensor& a) {
  if (!allTrue(apply<"isfinite">(a))) fail(ErrorKind::LinAlg, "the matrix holds an infinity or a NaN");
}

void requireConverged(bool converged, const Tensor& a) {
  if (converged) return;
  requireFinite(a);
  fail(ErrorKind::LinAlg, "the decomposition did not converge");
}

char* dataOf(const MaybeTensor& tensor) { return tensor ? tensor->data() : nullptr; }

// The orthogonal factor of an empty matrix.
void makeIdentities(const Tensor& stack) {
  if (stack.size() > 0) assign(stack, eye(rowsOf(stack), columnsOf(stack), 0, stack.dtype()));
}

// The values and, if they are wanted, the vectors.
std::vector<Tensor> solveHermitian(const Tensor& a, const std::string& triangle, bool withVectors) {
  const bool isUpper = triangle == "U" || triangle == "u";
  if (!isUpper && triangle != "L" && triangle != "l")
    fail(ErrorKind::Value, "UPLO must be 'L' or 'U', got '{}'", triangle);
  requireSquare(a);
  const DType type = resultTypeOf(a);
  const Matrices matrices(isUpper ? adjoint(a) : a, withVectors ? Footprint{1, 2} : Footprint{0, 1});
  const Tensor values = matrices.allocate({rowsOf(a)}, Type::Float64);
  const MaybeTensor vectors = withVectors ? MaybeTensor(matrices.allocate({rowsOf(a), rowsOf(a)})) : std::nullopt;
  requireConverged(
      matrices.isEmpty() || kernels::findHermitianEigenvalues(matrices.stack(), values.data(), dataOf(vectors)), a);
  if (!vectors) return {converted(values, type.real())};
  return {converted(values, type.real()), converted(*vectors, type)};
}

std::vector<Tensor> solveGeneral(const Tensor& a, bool withVectors) {
  requireSquare(a);
  const DType type = complexOf(resultTypeOf(a));
  // The vectors are complex, and so are three of the working matrices that lead to them.
  const double complexSize = a.dtype().isComplex() ? 1 : 2;
  const Matrices matrices(a, withVectors ? Footprint{complexSize, 3 + 3 * complexSize} : Footprint{0, 2});
  requireFinite(a);
  const Tensor values = matrices.allocate({rowsOf(a)}, Type::Complex128);
  const MaybeTensor vectors =
      withVectors ? MaybeTensor(matrices.allocate({rowsOf(a), rowsOf(a)}, Type::Complex128)) : std::nullopt;
  requireConverged(matrices.isEmpty() || kernels::findEigenvalues(matrices.stack(), values.data(), dataOf(vectors)), a);
  if (!vectors) return {converted(values, type)};
  return {converted(values, type), converted(*vectors, type)};
}

std::pair<Tensor, bool> singularValues(const Tensor& a) {
  requireMatrices(a);
  const Matrices matrices(a, {0, 1});
  const Tensor values = matrices.allocate({std::min(rowsOf(a), columnsOf(a))}, Type::Float64);
  const bool converged =
      matrices.isEmpty() || kernels::findSingularValues(matrices.stack(), values.data(), nullptr, nullptr, false);
  return {converted(values, resultTypeOf(a).real()), converged};
}

// The positions of the eigenvalues, the largest in size first.
Tensor byDescendingSize(const Tensor& values) {
  const Tensor order = argsort(apply<"absolute">(values));
  const Index count = order.shape().back();
  return count == 0 ? order : order.sliced(order.ndim() - 1, count - 1, count, -1);
}

// The singular values of a Hermitian matrix are the sizes of its eigenvalues, whose signs go to one set of vectors.
std::vector<Tensor> hermitianSvd(const Tensor& a) {
  const std::vector<Tensor> solved = eigh(a, "L");
  const Tensor order = byDescendingSize(solved[0]);
  const Tensor values = takeAlongAxis(solved[0], order, -1);
  const Tensor u = takeAlongAxis(solved[1], order.expanded(a.ndim() - 2), -1);
  const Tensor signs = apply<"copysign">(weakFloat(1), values).expanded(a.ndim() - 2);
  return {u, apply<"absolute">(values), adjoint(apply<"multiply">(u, signs))};
}

}  // namespace

Tensor cholesky(const Tensor& a, bool upper) {
  requireSquare(a);
  // The transpose of a Hermitian matrix is its conjugate, whose lower factor is the transpose of the upper one.
  const Matrices matrices(upper ? transposed(a) : a, {1, 1});
  const Tensor lower = matrices.allocate({rowsOf(a), rowsOf(a)});
  if (!matrices.isEmpty() && !kernels::factorCholesky(matrices.stack(), lower.data()))
    fail(ErrorKind::LinAlg, "the matrix is not positive definite");
  return contiguous(upper ? transposed(lower) : lower, resultTypeOf(a));
}

OneOrSeveral qr(const Tensor& a, const std::string& mode) {
  const bool withQ = mode == "reduced" || mode == "complete";
  if (!withQ && mode != "r" && mode != "raw")
    fail(ErrorKind::Value, "mode must be 'reduced', 'complete', 'r' or 'raw', got '{}'", mode);
  requireMatrices(a);
  const DType type = resultTypeOf(a);
  const Matrices matrices(a, {withQ && rowsOf(a) >= columnsOf(a) ? 2.0 : 1.0, 1});
  const Index reflectors = std::min(rowsOf(a), columnsOf(a));
  const Index width = mode == "complete" ? rowsOf(a) : reflectors;
  const Tensor packed = matrices.allocate({rowsOf(a), columnsOf(a)});
  const Tensor factors = matrices.allocate({reflectors});
  const MaybeTensor q = withQ ? MaybeTensor(matrices.allocate({rowsOf(a), width})) : std::nullopt;
  if (!matrices.isEmpty()) {
    kernels::factorQr(matrices.stack(), packed.data(), factors.data(), dataOf(q), width);
  } else if (q) {
    makeIdentities(*q);
  }
  if (mode == "raw") return std::vector{transposed(converted(packed, type)), converted(factors, type)};
  Tensor r = converted(triu(packed.sliced(a.ndim() - 2, 0, width), 0), type);
  if (!q) return r;
  return std::vector{converted(*q, type), r};
}

std::vector<Tensor> svd(const Tensor& a, bool fullMatrices, bool hermitian) {
  if (hermitian) return hermitianSvd(a);
  requireMatrices(a);
  const DType type = resultTypeOf(a);
  const Index count = std::min(rowsOf(a), columnsOf(a));
  // The size of the smaller factor, which is square.
  const double square = static_cast<double>(count) / std::max<Index>({rowsOf(a), columnsOf(a), 1});
  const Matrices matrices(a, {1 + square, 2 + 2 * square});
  const Tensor u = matrices.allocate({rowsOf(a), fullMatrices ? rowsOf(a) : count});
  const Tensor values = matrices.allocate({count}, Type::Float64);
  const Tensor vh = matrices.allocate({fullMatrices ? columnsOf(a) : count, columnsOf(a)});
  if (matrices.isEmpty()) {
    makeIdentities(u);
    makeIdentities(vh);
  } else {
    requireConverged(kernels::findSingularValues(matrices.stack(), values.data(), u.data(), vh.data(), fullMatrices),
                     a);
  }
  return {converted(u, type), converted(values, type.real()), converted(vh, type)};
}

Tensor svdvals(const Tensor& a, bool hermitian) {
  if (hermitian) {
    const Tensor values = eigvalsh(a, "L");
    return apply<"absolute">(takeAlongAxis(values, byDescendingSize(values), -1));
  }
  const auto [values, converged] = singularValues(a);
  requireConverged(converged, a);
  return values;
}

Tensor singularValuesOrNan(const Tensor& a) { return singularValues(a).first; }

std::vector<Tensor> eigh(const Tensor& a, const std::string& triangle) { return solveHermitian(a, triangle, true); }
Tensor eigvalsh(const Tensor& a, const std::string& triangle) { return solveHermitian(a, triangle, false)[0]; }
std::vector<Tensor> eig(const Tensor& a) { return solveGeneral(a, true); }
Tensor eigvals(const Tensor& a) { return solveGeneral(a, false)[0]; }

}  // namespace nd::linalg
