#include "ops/shape/views.h"

#include <algorithm>

#include "runtime/error.h"

namespace nd {
namespace {

Shape withUnknownLength(const Shape& requested, const Tensor& a) {
  if (std::ranges::count(requested, -1) > 1)
    fail(ErrorKind::Value, "only one length can be -1, got shape {}", requested);
  double known = 1;
  for (const Index length : requested) {
    if (length != -1) known *= static_cast<double>(checkedLength(length));
  }
  Shape shape = requested;
  const auto size = static_cast<double>(a.size());
  if (Index* unknown = std::ranges::find(shape, -1); unknown != shape.end()) {
    *unknown = known > 0 ? static_cast<Index>(size / known) : 0;
    known = known > 0 ? known * static_cast<double>(*unknown) : -1;
  }
  if (known != size) fail(ErrorKind::Value, "cannot reshape a tensor of shape {} into shape {}", a.shape(), requested);
  return shape;
}

// From the inside out, each new axis must be cut from one evenly spaced run of the old elements.
std::optional<Strides> stridesAfterReshape(const Tensor& a, const Shape& shape) {
  if (a.isContiguous()) return contiguousStrides(shape, a.itemsize());
  Strides strides = shape;
  int old = a.ndim();
  Index run = 1;
  std::int64_t stride = a.itemsize();
  for (int axis = shape.size() - 1; axis >= 0; --axis) {
    while (run % shape[axis] != 0) {
      --old;
      if (a.shape(old) == 1) continue;
      if (run == 1) stride = a.stride(old);
      if (a.stride(old) != stride * run) return std::nullopt;
      run *= a.shape(old);
    }
    strides[axis] = static_cast<Index>(stride);
    stride *= shape[axis];
    run /= shape[axis];
  }
  return strides;
}

}  // namespace

Tensor reshape(const Tensor& a, const Shape& shape, Order order, std::optional<bool> copies) {
  if (order == Order::Keep) fail(ErrorKind::Value, "order 'K' is not allowed");
  Shape lengths = withUnknownLength(shape, a);
  if (order == Order::F) {
    std::ranges::reverse(lengths);
    return reversedAxes(reshape(reversedAxes(a), lengths, Order::C, copies));
  }
  const std::optional<Strides> strides = stridesAfterReshape(a, lengths);
  if (strides && copies != true) return a.view(lengths, *strides);
  if (copies == false)
    fail(ErrorKind::Value, "cannot reshape this view of shape {} into {} without a copy", a.shape(), shape);
  return copy(a).view(lengths, contiguousStrides(lengths, a.itemsize()));
}

Tensor ravel(const Tensor& a, Order order) {
  if (order == Order::F) return ravel(reversedAxes(a));
  if (order == Order::Keep) return copy(a, order).view({a.size()}, {a.itemsize()});
  return reshape(a, {a.size()}, order, !a.isContiguous());
}

Tensor transpose(const Tensor& a, const std::optional<Axes>& axes) {
  if (!axes) return reversedAxes(a);
  if (std::ssize(*axes) != a.ndim()) fail(ErrorKind::Value, "{} axes do not match shape {}", axes->size(), a.shape());
  return a.permuted(normalizeAxes(*axes, a.ndim()));
}

Tensor withoutAxes(const Tensor& a, AxisSet axes) {
  Shape shape;
  Strides strides;
  for (int axis = 0; axis < a.ndim(); ++axis) {
    if (axes[axis]) continue;
    shape.append(a.shape(axis));
    strides.append(a.stride(axis));
  }
  return a.view(shape, strides);
}

Tensor squeeze(const Tensor& a, const std::optional<Axes>& axes) {
  AxisSet dropped = selectAxes(axes, a.ndim());
  for (int axis = 0; axis < a.ndim(); ++axis) {
    if (!dropped[axis] || a.shape(axis) == 1) continue;
    if (axes) fail(ErrorKind::Value, "cannot squeeze axis {} of shape {}: its length is not 1", axis, a.shape());
    dropped[axis] = false;
  }
  return withoutAxes(a, dropped);
}

Tensor expandDims(const Tensor& a, const Axes& axes) {
  const int ndim = Shape::filled(a.ndim() + static_cast<int>(axes.size()), 1).size();
  const AxisSet added = selectAxes(axes, ndim);
  Tensor result = a.view(a.shape(), a.strides());
  for (int axis = 0; axis < ndim; ++axis) {
    if (added[axis]) result = result.expanded(axis);
  }
  return result;
}

Tensor broadcastTo(const Tensor& a, const Shape& shape) {
  Tensor result = a.broadcast(shape);
  result.makeReadOnly();
  return result;
}

Shape broadcastAll(const std::vector<Shape>& shapes) {
  Shape result;
  for (const Shape& shape : shapes) {
    for (const Index length : shape) checkedLength(length);
    result = broadcastShapes(result, shape);
  }
  return result;
}

}  // namespace nd
