#include "ops/indexing/positions.h"

#include "kernels/mask.h"
#include "ops/common/integers.h"
#include "ops/common/literals.h"
#include "ops/creation/filling.h"
#include "ops/elementwise/where_and_clip.h"
#include "ops/indexing/index_plan.h"
#include "ops/shape/axes.h"
#include "runtime/error.h"

namespace nd {
namespace {

// Whether any of the items that lie at each position, `offset` bytes in, is true.
Tensor anyInside(const Tensor& a, DType dtype, Index count, Index offset) {
  Shape shape = a.shape();
  Strides strides = a.strides();
  shape.append(count);
  strides.append(dtype.itemsize());
  return reduce(ufunc<"logicalOr">(), truthOf(a.view(shape, strides).reinterpreted(dtype, offset)), {Axes{-1}});
}

Tensor positionsAlong(const Tensor& mask, int axis) {
  Strides unit = Strides::filled(mask.ndim(), 0);
  unit[axis] = 1;
  return offsetsWhere(mask, unit);
}

// The number of positions in a shape that need not be any tensor's.
Index positionCount(const Shape& shape) {
  double count = 1;
  for (const Index length : shape) count *= static_cast<double>(checkedLength(length));
  if (count > INT32_MAX) fail(ErrorKind::Value, "shape {} has more positions than an int32 can count", shape);
  return static_cast<Index>(count);
}

}  // namespace

IndexMode indexModeNamed(std::string_view name) {
  if (name == "raise") return IndexMode::Raise;
  if (name == "wrap") return IndexMode::Wrap;
  if (name == "clip") return IndexMode::Clip;
  fail(ErrorKind::Value, "mode must be 'raise', 'wrap' or 'clip', got '{}'", name);
}

Tensor positionsIn(const Tensor& indices, Index length, IndexMode mode, int axis, Index scale) {
  if (!indices.dtype().isReal()) fail(ErrorKind::Type, "indices must be integers, got {}", indices.dtype());
  if (mode == IndexMode::Raise || length == 0) return checkedPositions(indices, length, axis, scale);
  const Tensor whole = wholeNumbers(indices, "indices");
  return checkedPositions(mode == IndexMode::Wrap ? apply<"remainder">(whole, weakInteger(length))
                                                  : clip(whole, weakInteger(0), weakInteger(length - 1)),
                          length, axis, scale);
}

Tensor coordinatesIn(const Tensor& indices, Index length, IndexMode mode) {
  const Tensor whole = wholeNumbers(indices, "indices");
  if (mode != IndexMode::Raise && length > 0) return positionsIn(whole, length, mode);
  for (const std::int64_t index : whole.items<std::int64_t>()) {
    if (index < 0 || index >= length) fail(ErrorKind::Value, "index {} is out of bounds for size {}", index, length);
  }
  return astype(whole, Type::Int32);
}

Tensor truthOf(const Tensor& a) {
  if (a.dtype().isNumeric()) return converted(a, Type::Bool);
  if (a.dtype().type() != Type::Record) return anyInside(a, Type::UInt8, a.itemsize(), 0);
  Tensor truth = zeros(a.shape(), Type::Bool);
  for (const Field& field : a.dtype().fields()) {
    applyInto<"logicalOr">(truth, truth, anyInside(a, field.dtype, field.shape.product(), field.offset));
  }
  return truth;
}

std::vector<Tensor> nonzero(const Tensor& a) {
  requireAxes(a, 1);
  const Tensor mask = truthOf(a);
  std::vector<Tensor> positions;
  positions.reserve(a.ndim());
  for (int axis = 0; axis < a.ndim(); ++axis) positions.push_back(positionsAlong(mask, axis));
  return positions;
}

Tensor flatnonzero(const Tensor& a) { return offsetsWhere(truthOf(a), contiguousStrides(a.shape(), 1)); }

Tensor argwhere(const Tensor& a) {
  const Tensor mask = truthOf(a);
  const auto count = static_cast<Index>(valueOf<std::int64_t>(countNonzero(mask)));
  Tensor result = Tensor::empty({count, a.ndim()}, Type::Int32);
  for (int axis = 0; axis < a.ndim(); ++axis) assign(result.selected(1, axis), positionsAlong(mask, axis));
  return result;
}

Tensor countNonzero(const Tensor& a, const MaybeAxes& axes, bool keepdims) {
  const Tensor mask = truthOf(a);
  // The usual case needs none of a reduction's set-up, and one thread counts as fast as memory delivers.
  if (!axes && !keepdims && mask.isContiguous())
    return Tensor::scalar(static_cast<std::int32_t>(kernels::countTrue(mask.data(), mask.size())));
  return sum(mask, {.axes = axes, .dtype = Type::Int32, .keepdims = keepdims});
}

Tensor ravelMultiIndex(const std::vector<Tensor>& coordinates, const Shape& shape, const std::vector<IndexMode>& modes,
                       Order order) {
  if (std::ssize(coordinates) != shape.size() || (modes.size() != 1 && std::ssize(modes) != shape.size())) {
    fail(ErrorKind::Value, "shape {} needs one index for each axis, and one mode for each or for all", shape);
  }
  positionCount(shape);
  Tensor flat = Tensor::scalar(std::int32_t{0});
  for (int i = 0; i < shape.size(); ++i) {
    const int axis = order == Order::F ? shape.size() - 1 - i : i;
    flat = apply<"add">(apply<"multiply">(flat, weakInteger(shape[axis])),
                        coordinatesIn(coordinates[axis], shape[axis], modes[axis % modes.size()]));
  }
  return flat;
}

std::vector<Tensor> unravelIndex(const Tensor& indices, const Shape& shape, Order order) {
  if (shape.empty() && indices.ndim() > 0) fail(ErrorKind::Value, "shape () has room for only a single index");
  Tensor rest = coordinatesIn(indices, positionCount(shape), IndexMode::Raise);
  std::vector<Tensor> coordinates(shape.size(), rest);
  for (int i = 0; i < shape.size(); ++i) {
    const int axis = order == Order::F ? i : shape.size() - 1 - i;
    const bool isLast = i == shape.size() - 1;
    coordinates[axis] = isLast ? rest : apply<"remainder">(rest, weakInteger(shape[axis]));
    if (!isLast) rest = apply<"floorDivide">(rest, weakInteger(shape[axis]));
  }
  return coordinates;
}

}  // namespace nd
