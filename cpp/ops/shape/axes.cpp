#include "ops/shape/axes.h"

#include <algorithm>

#include "ops/shape/views.h"
#include "runtime/error.h"

namespace nd {

Tensor moveaxis(const Tensor& a, const Axes& source, const Axes& destination) {
  const Axes from = normalizeAxes(source, a.ndim());
  const Axes to = normalizeAxes(destination, a.ndim());
  if (from.size() != to.size()) fail(ErrorKind::Value, "cannot move {} axes to {} places", from.size(), to.size());
  const AxisSet moving = selectAxes(from, a.ndim());
  Axes order(a.ndim(), -1);
  for (std::size_t i = 0; i < from.size(); ++i) order[to[i]] = from[i];
  for (int axis = 0; axis < a.ndim(); ++axis) {
    if (!moving[axis]) *std::ranges::find(order, -1) = axis;
  }
  return a.permuted(order);
}

Tensor rollaxis(const Tensor& a, int axis, int start) {
  const int from = normalizeAxis(axis, a.ndim());
  const int before = start == a.ndim() ? start : normalizeAxis(start, a.ndim());
  return a.moved(from, before > from ? before - 1 : before);
}

Tensor swapaxes(const Tensor& a, int first, int second) {
  return a.swapped(normalizeAxis(first, a.ndim()), normalizeAxis(second, a.ndim()));
}

Tensor matrixTranspose(const Tensor& a) {
  requireAxes(a, 2);
  return swapaxes(a, -2, -1);
}

Tensor flip(const Tensor& a, const std::optional<Axes>& axes) {
  const AxisSet flipped = selectAxes(axes, a.ndim());
  Tensor result = a.view(a.shape(), a.strides());
  for (int axis = 0; axis < a.ndim(); ++axis) {
    if (flipped[axis]) result = result.sliced(axis, a.shape(axis) - 1, a.shape(axis), -1);
  }
  return result;
}

Tensor rot90(const Tensor& a, AnyInteger turns, const Axes& axes) {
  const auto exists = [&](int axis) { return axis >= -a.ndim() && axis < a.ndim(); };
  if (axes.size() != 2 || !std::ranges::all_of(axes, exists)) {
    fail(ErrorKind::Value, "axes must be two axes of shape {}", a.shape());
  }
  const Axes plane = normalizeAxes(axes, a.ndim());
  if (turns.value % 2 == 0) return flip(a, turns.value % 4 == 0 ? Axes() : plane);
  return flip(a, Axes{plane[(turns.value & 3) == 1 ? 1 : 0]}).swapped(plane[0], plane[1]);
}

Tensor writableDiagonal(const Tensor& a, std::int64_t offset, int axis1, int axis2) {
  requireAxes(a, 2);
  Axes plane = normalizeAxes(Axes{axis1, axis2}, a.ndim());
  if (offset < 0) std::swap(plane[0], plane[1]);
  const Index width = a.shape(plane[1]);
  const auto skipped = static_cast<Index>(std::abs(std::clamp<std::int64_t>(offset, -width, width)));
  const Index length = std::min(a.shape(plane[0]), width - skipped);
  const Tensor corner = withoutAxes(a.sliced(plane[1], skipped, length), selectAxes(plane, a.ndim()));
  Shape shape = corner.shape();
  Strides strides = corner.strides();
  shape.append(length);
  strides.append(length > 1 ? a.stride(plane[0]) + a.stride(plane[1]) : a.itemsize());
  return corner.view(shape, strides);
}

Tensor diagonal(const Tensor& a, std::int64_t offset, int axis1, int axis2) {
  Tensor result = writableDiagonal(a, offset, axis1, axis2);
  result.makeReadOnly();
  return result;
}

std::vector<Tensor> broadcastArrays(const std::vector<Tensor>& tensors) {
  Shape shape;
  for (const Tensor& tensor : tensors) shape = broadcastShapes(shape, tensor.shape());
  std::vector<Tensor> views = tensors;
  for (Tensor& view : views) view = view.shape() == shape ? view.view(shape, view.strides()) : broadcastTo(view, shape);
  return views;
}

Tensor slidingWindowView(const Tensor& a, const Shape& window, const std::optional<Axes>& axes, bool writeable) {
  for (const int axis : axes.value_or(Axes())) normalizeAxis(axis, a.ndim());
  const int count = axes ? static_cast<int>(axes->size()) : a.ndim();
  if (window.size() != count)
    fail(ErrorKind::Value, "window shape {} must have one length for each of {} axes", window, count);
  Shape shape = a.shape();
  Strides strides = a.strides();
  for (int i = 0; i < count; ++i) {
    const int axis = axes ? normalizeAxis((*axes)[i], a.ndim()) : i;
    if (checkedLength(window[i]) > shape[axis]) {
      fail(ErrorKind::Value, "window shape {} does not fit in shape {}", window, a.shape());
    }
    shape[axis] -= window[i] - 1;
    shape.append(window[i]);
    strides.append(a.stride(axis));
  }
  checkedCount(shape, 1);
  Tensor result = a.view(shape, strides);
  if (!writeable) result.makeReadOnly();
  return result;
}

Tensor withLeadingAxes(const Tensor& a, int ndim) {
  Tensor result = a.view(a.shape(), a.strides());
  while (result.ndim() < ndim) result = result.expanded(0);
  if (a.isLiteral()) result.makeLiteral();
  return result;
}

Tensor atleast3d(const Tensor& a) {
  Tensor result = a.ndim() >= 3 ? a : withLeadingAxes(a, 2).expanded(2);
  if (a.isLiteral()) result.makeLiteral();
  return result;
}

Tensor alongAxis(const Tensor& vector, int axis, int ndim) {
  Shape shape = Shape::filled(ndim, 1);
  Strides strides = Strides::filled(ndim, 0);
  shape[axis] = vector.shape(0);
  strides[axis] = vector.stride(0);
  return vector.view(shape, strides);
}

std::pair<Tensor, int> flatOrAlong(const Tensor& a, std::optional<int> axis) {
  const bool flattens = !axis || a.ndim() == 0;
  return {flattens ? reshape(a, {a.size()}) : a, normalizeAxis(axis.value_or(0), flattens ? 1 : a.ndim())};
}

void requireAxes(const Tensor& a, int ndim) {
  if (a.ndim() < ndim) fail(ErrorKind::Value, "the tensor must be at least {}-d, got shape {}", ndim, a.shape());
}

}  // namespace nd
