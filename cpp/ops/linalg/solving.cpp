#include "ops/linalg/solving.h"

#include <algorithm>

#include "ops/creation/copy.h"
#include "ops/creation/filling.h"
#include "ops/creation/ranges.h"
#include "ops/elementwise/ufunc.h"
#include "ops/indexing/take.h"
#include "ops/linalg/matrices.h"
#include "ops/shape/views.h"
#include "runtime/error.h"

namespace nd::linalg {
namespace {

void requireRegular(bool isRegular) {
  if (!isRegular) fail(ErrorKind::LinAlg, "the matrix is singular");
}

// The only part of a matrix that counts, if there is one.
using MaybeTriangle = std::optional<kernels::Triangle>;

// The stacks have the same shape, and b is in double precision already.
Tensor solveEach(const Tensor& a, const Tensor& b, MaybeTriangle triangle) {
  const Matrices matrices(a, {0, triangle ? 0.0 : 1.0}, b.dtype());
  Tensor x = triangle ? copy(b) : matrices.allocate({rowsOf(b), columnsOf(b)});
  if (matrices.isEmpty()) return x;
  requireRegular(triangle ? kernels::solveTriangularSystems(matrices.stack(), *triangle, columnsOf(b), x.data())
                          : kernels::solveSystems(matrices.stack(), contiguous(b).data(), columnsOf(b), x.data()));
  return x;
}

// One matrix is decomposed once, for the columns of all of b's.
Tensor solveAll(const Tensor& a, const Tensor& b, MaybeTriangle triangle) {
  const Tensor rowsFirst = b.moved(b.ndim() - 2, 0);
  const Index size = rowsOf(a);
  const Tensor x = solveEach(reshape(a, {size, size}), reshape(rowsFirst, {size, b.size() / size}), triangle);
  return reshape(x, rowsFirst.shape()).moved(0, b.ndim() - 2);
}

Tensor stretched(const Tensor& a, Shape batch) {
  batch.append({rowsOf(a), columnsOf(a)});
  return a.broadcast(batch);
}

std::pair<Tensor, bool> invert(const Tensor& a) {
  requireSquare(a);
  const Matrices matrices(a, {1, 1});
  const Tensor x = matrices.allocate({rowsOf(a), rowsOf(a)});
  const bool isRegular = matrices.isEmpty() || kernels::solveSystems(matrices.stack(), nullptr, rowsOf(a), x.data());
  return {converted(x, resultTypeOf(a)), isRegular};
}

Tensor solveBroadcast(const Tensor& a, const Tensor& b, MaybeTriangle triangle) {
  const DType type = resultTypeOf(a, b);
  const Tensor columns = b.ndim() == 1 ? b.expanded(1) : b;
  if (b.ndim() == 0 || rowsOf(columns) != rowsOf(a))
    fail(ErrorKind::Value, "shapes {} and {} do not have the same number of rows", a.shape(), b.shape());
  const Shape batch = broadcastShapes(batchOf(a), batchOf(columns));
  const Tensor sides = stretched(converted(columns, doubleOf(type)), batch);
  const bool isShared = batchOf(a).product() == 1 && sides.size() > 0 && batch.product() > 1;
  const Tensor x =
      contiguous(isShared ? solveAll(a, sides, triangle) : solveEach(stretched(a, batch), sides, triangle), type);
  return b.ndim() == 1 ? x.selected(x.ndim() - 1, 0) : x;
}

}  // namespace

std::vector<Tensor> lu(const Tensor& a, bool permutesL, bool givesOrder) {
  requireMatrices(a);
  const DType type = resultTypeOf(a);
  const Matrices matrices(a, {1, 1});
  const Index side = std::min(rowsOf(a), columnsOf(a));
  const Tensor lower = matrices.allocate({rowsOf(a), side});
  const Tensor upper = matrices.allocate({side, columnsOf(a)});
  // As in SciPy, an empty matrix has an empty permutation.
  const Tensor order = matrices.allocate({matrices.isEmpty() ? 0 : rowsOf(a)}, Type::Int32);
  if (!matrices.isEmpty()) kernels::factorLu(matrices.stack(), lower.data(), upper.data(), order.items<int>().data());
  std::vector<Tensor> factors = {order, converted(lower, type), converted(upper, type)};
  const Tensor column = order.expanded(order.ndim());
  if (permutesL) {
    factors.erase(factors.begin());
    if (!matrices.isEmpty()) factors[0] = takeAlongAxis(factors[0], column, -2);
  } else if (!givesOrder) {
    factors[0] = astype(apply<"equal">(column, iota(columnsOf(order))), type.real());
  }
  return factors;
}

Tensor solve(const Tensor& a, const Tensor& b) {
  requireSquare(a);
  return solveBroadcast(a, b, std::nullopt);
}

Tensor solveTriangular(const Tensor& a, const Tensor& b, const std::variant<std::string, int>& transposition,
                       kernels::Triangle triangle) {
  requireSquare(a);
  const auto* const name = std::get_if<std::string>(&transposition);
  const std::size_t form = name == nullptr     ? static_cast<std::size_t>(std::get<int>(transposition))
                           : name->size() == 1 ? std::string_view("NTC").find(*name)
                                               : std::string::npos;
  if (form > 2) fail(ErrorKind::Value, "trans must be 0, 1, 2, 'N', 'T' or 'C'");
  if (form > 0) triangle.isLower = !triangle.isLower;
  return solveBroadcast(form == 0 ? a : form == 1 ? transposed(a) : adjoint(a), b, triangle);
}

Tensor inv(const Tensor& a) {
  const auto [inverse, isRegular] = invert(a);
  requireRegular(isRegular);
  return inverse;
}

Tensor inverseOrNan(const Tensor& a) { return invert(a).first; }

Tensor det(const Tensor& a) {
  requireSquare(a);
  const Matrices matrices(a, {0, 1});
  if (matrices.isEmpty()) return ones(batchOf(a), resultTypeOf(a));
  const Tensor values = matrices.allocate({});
  kernels::findDeterminants(matrices.stack(), values.data(), nullptr);
  return converted(values, resultTypeOf(a));
}

std::vector<Tensor> slogdet(const Tensor& a) {
  requireSquare(a);
  const DType type = resultTypeOf(a);
  const Matrices matrices(a, {0, 1});
  if (matrices.isEmpty()) return {ones(batchOf(a), type), zeros(batchOf(a), type.real())};
  const Tensor signs = matrices.allocate({});
  const Tensor logarithms = matrices.allocate({}, Type::Float64);
  kernels::findDeterminants(matrices.stack(), signs.data(), logarithms.data());
  return {converted(signs, type), converted(logarithms, type.real())};
}

Tensor expm(const Tensor& a) {
  const Tensor square = a.size() == 1 && a.ndim() < 2 ? reshape(a, {1, 1}) : a;
  requireSquare(square);
  const Matrices matrices(square, {1, 8});
  const Tensor result = matrices.allocate({rowsOf(square), rowsOf(square)});
  if (!matrices.isEmpty()) kernels::exponentiate(matrices.stack(), result.data());
  return converted(result, resultTypeOf(a));
}

Tensor tensorinv(const Tensor& a, AnyInteger leadingAxes) {
  if (leadingAxes.value <= 0) fail(ErrorKind::Value, "ind must be positive, got {}", leadingAxes.nearest);
  const auto cut = static_cast<int>(std::min<std::int64_t>(leadingAxes.value, a.ndim()));
  Shape shape = a.shape().slice(cut, a.ndim());
  const Tensor inverse = inv(reshape(a, {shape.product(), -1}));
  shape.append(a.shape().slice(0, cut));
  return reshape(inverse, shape);
}

Tensor tensorsolve(const Tensor& a, const Tensor& b, const std::optional<Axes>& movedLast) {
  Axes order(a.ndim());
  for (int axis = 0; axis < a.ndim(); ++axis) order[axis] = axis;
  for (const int axis : normalizeAxes(movedLast.value_or(Axes()), a.ndim())) {
    std::erase(order, axis);
    order.push_back(axis);
  }
  const Tensor arranged = a.permuted(order);
  const Shape unknowns = arranged.shape().slice(std::min(b.ndim(), a.ndim()), a.ndim());
  const Index size = unknowns.product();
  if (a.size() != std::int64_t{size} * size)
    fail(ErrorKind::LinAlg, "shapes {} and {} do not give as many equations as unknowns", arranged.shape(), b.shape());
  return reshape(solve(reshape(arranged, {size, size}), ravel(b)), unknowns);
}

}  // namespace nd::linalg
