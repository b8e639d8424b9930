#include "ops/creation/matrices.h"

#include <algorithm>

#include "ops/common/literals.h"
#include "ops/creation/filling.h"
#include "ops/creation/ranges.h"
#include "ops/elementwise/where_and_clip.h"
#include "ops/indexing/positions.h"
#include "ops/reduction/accumulate.h"
#include "ops/shape/axes.h"
#include "runtime/error.h"

namespace nd {
namespace {

enum class Side : std::uint8_t { Lower, Upper };

// The mask depends only on column - row, so it is a view of one vector. A negative length counts as 0, as in NumPy.
Tensor triangle(Side side, std::int64_t rowCount, std::optional<std::int64_t> columnCount, AnyInteger offset) {
  const Index rows = checkedLength(std::max<std::int64_t>(rowCount, 0));
  const Index columns = checkedLength(std::max<std::int64_t>(columnCount.value_or(rowCount), 0));
  if (checkedCount({rows, columns}, 1) == 0) return Tensor::empty({rows, columns}, Type::Bool);
  const Tensor ranks = iota(rows + columns - 1);
  const Tensor edge = weakInteger(std::clamp<std::int64_t>(offset.value, -rows, columns) + rows - 1);
  const Tensor flags = side == Side::Lower ? apply<"lessEqual">(ranks, edge) : apply<"greaterEqual">(ranks, edge);
  return flags.view({rows, columns}, {-1, 1}, rows - 1);
}

Tensor keepTriangle(Side side, const Tensor& a, AnyInteger offset) {
  if (a.ndim() == 0) fail(ErrorKind::Type, "a 0-d tensor has no triangle");
  const Tensor mask = triangle(side, a.shape(std::max(a.ndim() - 2, 0)), a.shape().back(), offset);
  return where(mask, a, zeros({}, a.dtype()));
}

}  // namespace

Tensor diag(const Tensor& a, std::int64_t offset) {
  if (a.ndim() == 2) return diagonal(a, offset);
  if (a.ndim() != 1) fail(ErrorKind::Value, "the tensor must be 1-d or 2-d, got shape {}", a.shape());
  const Index side = checkedLength(a.size() + std::abs(std::clamp<std::int64_t>(offset, -INT32_MAX, INT32_MAX)));
  Tensor result = zeros({side, side}, a.dtype());
  assign(writableDiagonal(result, offset), a);
  return result;
}

Tensor tri(std::int64_t rows, std::optional<std::int64_t> columns, AnyInteger offset, DType dtype) {
  return astype(triangle(Side::Lower, rows, columns, offset), dtype, Order::C);
}

Tensor tril(const Tensor& a, AnyInteger offset) { return keepTriangle(Side::Lower, a, offset); }
Tensor triu(const Tensor& a, AnyInteger offset) { return keepTriangle(Side::Upper, a, offset); }

std::vector<Tensor> trilIndices(std::int64_t rows, AnyInteger offset, std::optional<std::int64_t> columns) {
  return nonzero(triangle(Side::Lower, rows, columns, offset));
}

std::vector<Tensor> triuIndices(std::int64_t rows, AnyInteger offset, std::optional<std::int64_t> columns) {
  return nonzero(triangle(Side::Upper, rows, columns, offset));
}

std::vector<Tensor> diagIndices(std::int64_t length, int ndim) {
  const Index count = checkedLength(std::max<std::int64_t>(length, 0));
  std::vector<Tensor> positions;
  for (const Index each : Shape::filled(ndim, count)) positions.push_back(iota(each));
  return positions;
}

Tensor vander(const Tensor& x, std::optional<std::int64_t> columns, bool increasing) {
  if (x.ndim() != 1) fail(ErrorKind::Value, "the tensor must be 1-d, got shape {}", x.shape());
  requireNumeric(x.dtype());
  const Index count = checkedLength(columns.value_or(x.size()));
  Tensor result = ones({x.size(), count}, promoteTypes(x.dtype(), Type::Int64));
  if (count < 2) return result;
  const Tensor powers = (increasing ? result : flip(result, Axes{1})).sliced(1, 1, count - 1);
  accumulate(ufunc<"multiply">(), x.expanded(1).broadcast(powers.shape()), 1, result.dtype(), powers);
  return result;
}

}  // namespace nd
