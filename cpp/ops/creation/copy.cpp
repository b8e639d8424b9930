#include "ops/creation/copy.h"

#include <algorithm>

#include "iter/map.h"
#include "kernels/elementwise/cast.h"
#include "ops/common/literals.h"
#include "ops/nonnumeric/conversion.h"
#include "runtime/error.h"

namespace nd {
namespace {

bool isPlainCast(DType from, DType to) { return from == to || (from.isNumeric() && to.isNumeric()); }

void copyChecked(const Tensor& target, const Tensor& source) {
  // An empty JavaScript array is float64 only by default, so it may be assigned to any dtype.
  if (source.isLiteral() && source.size() == 0) return;
  requireCast(source.dtype(), target.dtype(), Casting::Unsafe);
  // It is converted aside, so that the target is untouched if an element is refused.
  if (!isPlainCast(source.dtype(), target.dtype())) return assign(target, convertedNonnumeric(source, target.dtype()));
  if (source.isLiteral()) requireFit(source, target.dtype());
  // Most scalars in an expression come through here, and need no walk.
  if (target.size() == 1 && source.dtype() != target.dtype()) {
    return kernels::castItems(source.dtype(), target.dtype(), source.data(), target.data(), 1);
  }
  copyElements(target, source, kernels::castItems);
}

}  // namespace

Order orderNamed(std::string_view name, const Tensor& source) {
  if (name == "C") return Order::C;
  if (name == "F") return Order::F;
  if (name == "K") return Order::Keep;
  if (name == "A") return !source.isContiguous() && reversedAxes(source).isContiguous() ? Order::F : Order::C;
  fail(ErrorKind::Value, "order must be 'C', 'F', 'A' or 'K', got '{}'", name);
}

Tensor reversedAxes(const Tensor& tensor) {
  Shape shape = tensor.shape();
  Strides strides = tensor.strides();
  std::ranges::reverse(shape);
  std::ranges::reverse(strides);
  return tensor.view(shape, strides);
}

void assign(const Tensor& target, const Tensor& source) {
  requireWritable(target);
  if (source.ndim() > target.ndim() && source.shape(0) == 1) {
    return assign(target, (source.isLiteral() ? astype(source, target.dtype()) : source).selected(0, 0));
  }
  if (source.ndim() > 0) source.broadcast(target.shape());
  copyChecked(target, mayOverlap(target, source) ? copy(source, Order::Keep) : source);
}

Tensor emptyLike(const Tensor& source, DType dtype, Order order) {
  if (order == Order::C) return Tensor::empty(source.shape(), dtype);
  if (order == Order::F) return reversedAxes(Tensor::empty(reversedAxes(source).shape(), dtype));
  const Tensor* const sources[] = {&source};
  return emptyFollowing(source.shape(), dtype, sources);
}

Tensor astype(const Tensor& source, DType dtype, Order order) {
  if (!dtype.isNumeric()) dtype = completedType(dtype, source);
  // With one axis there is no order to choose, so the conversion's own result serves without a second copy.
  if (!isPlainCast(source.dtype(), dtype) && source.ndim() <= 1 && source.size() > 0) {
    requireCast(source.dtype(), dtype, Casting::Unsafe);
    return convertedNonnumeric(source, dtype);
  }
  Tensor result = emptyLike(source, dtype, order);
  copyChecked(result, source);
  return result;
}

Tensor copy(const Tensor& source, Order order) { return astype(source, source.dtype(), order); }

Tensor converted(const Tensor& source, DType dtype) {
  return source.dtype() == dtype ? source.view(source.shape(), source.strides()) : astype(source, dtype);
}

Tensor contiguous(const Tensor& source, DType dtype) {
  const Index alignment = dtype.isNumeric() ? dtype.real().itemsize() : dtype.isTime() ? 8 : 4;
  const bool usable = source.dtype() == dtype && source.isContiguous() && source.offset() % alignment == 0;
  return usable ? source.view(source.shape(), source.strides()) : astype(source, dtype, Order::C);
}

Tensor contiguous(const Tensor& source) { return contiguous(source, source.dtype()); }

void requireOutput(const Tensor& out, const Shape& shape) {
  requireWritable(out);
  if (out.shape() != shape) fail(ErrorKind::Value, "out has shape {}, but the result has shape {}", out.shape(), shape);
}

Tensor deliver(const Tensor& result, const MaybeTensor& out, Casting casting) {
  if (!out) return result;
  requireOutput(*out, result.shape());
  requireCast(result.dtype(), out->dtype(), casting);
  assign(*out, result);
  return *out;
}

}  // namespace nd
