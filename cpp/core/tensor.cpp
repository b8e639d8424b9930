#include "core/tensor.h"

#include <utility>

#include "runtime/error.h"

namespace nd {
namespace {

std::pair<Index, Index> byteRange(const Tensor& tensor) {
  Index first = tensor.offset();
  Index last = first + tensor.itemsize();
  for (int axis = 0; axis < tensor.ndim(); ++axis) {
    const Index reach = (tensor.shape(axis) - 1) * tensor.stride(axis);
    (reach < 0 ? first : last) += reach;
  }
  return {first, last};
}

}  // namespace

Tensor::Tensor(Storage storage, Index offset, DType dtype, const Shape& shape, const Strides& strides)
    : storage_(std::move(storage)), offset_(offset), dtype_(dtype), shape_(shape), strides_(strides) {}

// Out of line, because inlining these into every op would cost more bytes than it saves time.
Tensor::Tensor(const Tensor&) = default;
Tensor::Tensor(Tensor&&) noexcept = default;
Tensor& Tensor::operator=(const Tensor&) = default;
Tensor& Tensor::operator=(Tensor&&) noexcept = default;
Tensor::~Tensor() = default;

Tensor Tensor::empty(const Shape& shape, DType dtype) {
  const Index count = checkedCount(shape, dtype.itemsize());
  return {Storage::allocate(count * dtype.itemsize()), 0, dtype, shape, contiguousStrides(shape, dtype.itemsize())};
}

bool Tensor::isContiguous() const {
  Index expected = itemsize();
  for (int axis = ndim() - 1; axis >= 0; --axis) {
    if (shape_[axis] != 1 && strides_[axis] != expected) return size() == 0;
    expected *= shape_[axis];
  }
  return true;
}

Tensor Tensor::view(const Shape& shape, const Strides& strides, Index shift) const {
  Tensor result(storage_, offset_ + shift, dtype_, shape, strides);
  result.readOnly_ = readOnly_;
  return result;
}

Tensor Tensor::reinterpreted(DType dtype, Index shift) const {
  Tensor result = view(shape_, strides_, shift);
  result.dtype_ = dtype;
  return result;
}

Tensor Tensor::sliced(int axis, Index start, Index length, Index step) const {
  Tensor result = view(shape_, strides_, length > 0 ? start * strides_[axis] : 0);
  result.shape_[axis] = length;
  if (length > 1) result.strides_[axis] *= step;
  return result;
}

Tensor Tensor::selected(int axis, Index position) const {
  Tensor result = view(shape_, strides_, position * strides_[axis]);
  result.shape_.erase(axis);
  result.strides_.erase(axis);
  return result;
}

Tensor Tensor::expanded(int axis) const {
  Tensor result = view(shape_, strides_);
  result.shape_.insert(axis, 1);
  result.strides_.insert(axis, 0);
  return result;
}

Tensor Tensor::permuted(std::span<const int> order) const {
  Tensor result = view(shape_, strides_);
  for (int axis = 0; axis < ndim(); ++axis) {
    result.shape_[axis] = shape_[order[axis]];
    result.strides_[axis] = strides_[order[axis]];
  }
  return result;
}

Tensor Tensor::swapped(int first, int second) const {
  Tensor result = view(shape_, strides_);
  std::swap(result.shape_[first], result.shape_[second]);
  std::swap(result.strides_[first], result.strides_[second]);
  return result;
}

Tensor Tensor::moved(int from, int to) const {
  Tensor result = selected(from, 0);
  result.shape_.insert(to, shape_[from]);
  result.strides_.insert(to, strides_[from]);
  return result;
}

Tensor Tensor::broadcast(const Shape& shape) const {
  const int added = shape.size() - ndim();
  Strides strides = Strides::filled(shape.size(), 0);
  for (int axis = 0; axis < ndim(); ++axis) {
    if (added < 0 || (shape_[axis] != 1 && shape_[axis] != shape[added + axis])) {
      fail(ErrorKind::Value, "shape {} could not be broadcast to {}", shape_, shape);
    }
    if (shape_[axis] != 1) strides[added + axis] = strides_[axis];
  }
  checkedCount(shape, 1);
  return view(shape, strides);
}

DType resultType(std::span<const Tensor> operands) {
  Promotion promotion;
  for (const Tensor& operand : operands) promotion.add(operand.dtype(), operand.weak());
  return promotion.result();
}

bool mayOverlap(const Tensor& a, const Tensor& b) {
  if (a.storage() != b.storage() || a.size() == 0 || b.size() == 0) return false;
  const auto [firstA, lastA] = byteRange(a);
  const auto [firstB, lastB] = byteRange(b);
  return firstA < lastB && firstB < lastA;
}

void requireWritable(const Tensor& tensor) {
  if (tensor.isReadOnly()) fail(ErrorKind::Value, "the destination is a read-only view: copy it first");
  tensor.storage().announceWrite();
}

}  // namespace nd
