#include "core/shape.h"

#include <algorithm>

#include "runtime/error.h"
#include "runtime/storage.h"

namespace nd {

Shape::Shape(const Index* first, const Index* last) {
  for (; first != last; ++first) append(*first);
}

Shape& Shape::operator=(const Shape& other) noexcept {
  if (this == &other) return *this;
  size_ = other.size_;
  // The pragma and `volatile` stop this loop from becoming memory.copy, which in wasm is slow for a few words.
#pragma clang loop vectorize(disable) unroll(disable)
  for (int axis = 0; axis < size_; ++axis) values_[axis] = static_cast<const volatile Index&>(other.values_[axis]);
  return *this;
}

Shape Shape::filled(int count, Index value) {
  Shape shape;
  while (shape.size() < count) shape.append(value);
  return shape;
}

void Shape::append(const Shape& values) {
  for (const Index value : values) append(value);
}

void Shape::insert(int axis, Index value) {
  append(value);
  for (int i = size_ - 1; i > axis; --i) std::swap(values_[i], values_[i - 1]);
}

void Shape::erase(int axis) {
  std::copy(begin() + axis + 1, end(), begin() + axis);
  --size_;
}

bool Shape::operator==(const Shape& other) const {
  if (size_ != other.size_) return false;
  for (int axis = 0; axis < size_; ++axis) {
    if (values_[axis] != other.values_[axis]) return false;
  }
  return true;
}

void Shape::failTooManyAxes() { fail(ErrorKind::Value, "a tensor can have at most {} axes", kMaxAxes); }

std::string toString(const Shape& shape) {
  std::string text = "(";
  for (int axis = 0; axis < shape.size(); ++axis) text += (axis > 0 ? ", " : "") + toString(shape[axis]);
  return text + (shape.size() == 1 ? ",)" : ")");
}

Index checkedLength(std::int64_t length) {
  if (length < 0) fail(ErrorKind::Value, "negative dimensions are not allowed, got {}", length);
  if (length > kMaxStorageBytes) {
    fail(ErrorKind::Memory, "a length of {} is too large: the limit for a tensor is 2 GiB", length);
  }
  return static_cast<Index>(length);
}

Index checkedCount(const Shape& shape, Index itemsize) {
  double count = 1;  // A double cannot overflow here, even for 32 lengths of 31 bits each.
  for (const Index length : shape) {
    if (length < 0) fail(ErrorKind::Value, "negative dimensions are not allowed, got shape {}", shape);
    count *= static_cast<double>(length);
  }
  if (count * static_cast<double>(std::max<Index>(itemsize, 1)) > kMaxStorageBytes) {
    fail(ErrorKind::Memory, "shape {} is too large: the limit for a tensor is 2 GiB", shape);
  }
  return static_cast<Index>(count);
}

Strides contiguousStrides(const Shape& shape, Index itemsize) {
  Strides strides = shape;
  Index stride = shape.product() == 0 ? 0 : itemsize;
  for (int axis = shape.size() - 1; axis >= 0; --axis) {
    strides[axis] = stride;
    stride *= shape[axis];
  }
  return strides;
}

Shape broadcastShapes(const Shape& a, const Shape& b) {
  const Shape& shorter = a.size() < b.size() ? a : b;
  Shape shape = a.size() < b.size() ? b : a;
  const int skipped = shape.size() - shorter.size();
  for (int axis = 0; axis < shorter.size(); ++axis) {
    Index& length = shape[skipped + axis];
    if (length == 1) length = shorter[axis];
    if (shorter[axis] != 1 && shorter[axis] != length) {
      fail(ErrorKind::Value, "shapes {} and {} could not be broadcast together", a, b);
    }
  }
  return shape;
}

int normalizeAxis(int axis, int ndim) {
  if (axis < -ndim || axis >= ndim) {
    fail(ErrorKind::Axis, "axis {} is out of bounds for a tensor of dimension {}", axis, ndim);
  }
  return axis < 0 ? axis + ndim : axis;
}

Axes normalizeAxes(std::span<const int> axes, int ndim) {
  Axes normal;
  for (const int axis : axes) normal.push_back(normalizeAxis(axis, ndim));
  AxisSet seen;
  for (const int axis : normal) {
    if (seen[axis]) fail(ErrorKind::Value, "axis {} is repeated", axis);
    seen[axis] = true;
  }
  return normal;
}

AxisSet selectAxes(const std::optional<Axes>& axes, int ndim) {
  if (!axes) return {(std::uint64_t{1} << ndim) - 1};
  AxisSet selected;
  for (const int axis : normalizeAxes(*axes, ndim)) selected[axis] = true;
  return selected;
}

}  // namespace nd
