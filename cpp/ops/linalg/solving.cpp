#include "ops/linalg/solving.h"

#include <algorithm>

#include "ops/creation/copy.h"
#include "ops/creation/filling.h"
#include "ops/linalg/matrices.h"
#include "ops/shape/views.h"
#include "runtime/error.h"

namespace nd::linalg {
namespace {

void requireRegular(bool isRegular) {
  if (!isRegular) fail(ErrorKind::LinAlg, "the matrix is singular");
}

// The stacks have the same shape, and b is in double precision already.
Tensor solveEach(const Tensor& a, const Tensor& b) {
  const Matrices matrices(a, {0, 1}, b.dtype());
  Tensor x = matrices.allocate({rowsOf(b), columnsOf(b)});
  if (!matrices.isEmpty())
    requireRegular(kernels::solveSystems(matrices.stack(), contiguous(b).data(), columnsOf(b), x.data()));
  return x;
}

// One matrix is decomposed once, for the columns of all of b's.
Tensor solveAll(const Tensor& a, const Tensor& b) {
  const Tensor rowsFirst = b.moved(b.ndim() - 2, 0);
  const Index size = rowsOf(a);
  const Tensor x = solveEach(reshape(a, {size, size}), reshape(rowsFirst, {size, b.size() / size}));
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

}  // namespace

Tensor solve(const Tensor& a, const Tensor& b) {
  requireSquare(a);
  const DType type = resultTypeOf(a, b);
  const Tensor columns = b.ndim() == 1 ? b.expanded(1) : b;
  if (b.ndim() == 0 || rowsOf(columns) != rowsOf(a))
    fail(ErrorKind::Value, "shapes {} and {} do not have the same number of rows", a.shape(), b.shape());
  const Shape batch = broadcastShapes(batchOf(a), batchOf(columns));
  const Tensor sides = stretched(converted(columns, doubleOf(type)), batch);
  const bool isShared = batchOf(a).product() == 1 && sides.size() > 0 && batch.product() > 1;
  const Tensor x = contiguous(isShared ? solveAll(a, sides) : solveEach(stretched(a, batch), sides), type);
  return b.ndim() == 1 ? x.selected(x.ndim() - 1, 0) : x;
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
