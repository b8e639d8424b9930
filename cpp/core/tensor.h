#pragma once

#include <optional>
#include <span>

#include "core/dtype.h"
#include "core/item.h"
#include "core/promotion.h"
#include "core/shape.h"
#include "runtime/storage.h"

namespace nd {

// A strided view of a storage. Copying one copies the view, not the elements.
// The methods here trust their arguments; the functions in ops/ check what users pass.
class Tensor {
 public:
  Tensor(Storage storage, Index offset, DType dtype, const Shape& shape, const Strides& strides);
  Tensor(const Tensor& other);
  Tensor(Tensor&& other) noexcept;
  Tensor& operator=(const Tensor& other);
  Tensor& operator=(Tensor&& other) noexcept;
  ~Tensor();

  // Uninitialised, in C order. A ValueError or MemoryError for an impossible shape.
  static Tensor empty(const Shape& shape, DType dtype);

  template <class T>
  static Tensor scalar(T value, Weak weak = Weak::No) {
    Tensor tensor = empty({}, kTypeOf<T>);
    storeItem(tensor.data(), value);
    tensor.weak_ = weak;
    tensor.literal_ = weak != Weak::No;
    return tensor;
  }

  const Storage& storage() const { return storage_; }
  Index offset() const { return offset_; }
  char* data() const { return storage_.data() + offset_; }
  DType dtype() const { return dtype_; }
  Index itemsize() const { return dtype_.itemsize(); }
  const Shape& shape() const { return shape_; }
  Index shape(int axis) const { return shape_[axis]; }
  const Strides& strides() const { return strides_; }
  Index stride(int axis) const { return strides_[axis]; }
  int ndim() const { return shape_.size(); }
  Index size() const { return shape_.product(); }
  // The bytes of a copy, which for a broadcast view may be more than an Index holds.
  double nbytes() const { return static_cast<double>(size()) * itemsize(); }
  Weak weak() const { return weak_; }
  // Made from JavaScript numbers or bigints. Like Python's, they never wrap to fit an integer dtype.
  bool isLiteral() const { return literal_; }
  void makeLiteral() { literal_ = true; }
  // A copy of a JavaScript value, made for this call alone.
  bool isTemporary() const { return temporary_ || literal_; }
  void makeTemporary() { temporary_ = true; }
  bool isReadOnly() const { return readOnly_; }
  void makeReadOnly() { readOnly_ = true; }

  // The elements of a tensor that is contiguous and aligned, as every new one is.
  template <class T>
  std::span<T> items() const {
    return {reinterpret_cast<T*>(data()), static_cast<std::size_t>(size())};
  }

  // Whether the elements lie next to each other in C order.
  bool isContiguous() const;

  // Another view of the same storage, starting `shift` bytes from this one.
  Tensor view(const Shape& shape, const Strides& strides, Index shift = 0) const;
  // The same positions, `shift` bytes further on, read as another dtype that fits in the item.
  Tensor reinterpreted(DType dtype, Index shift = 0) const;
  // `length` positions along an axis, from `start` in steps of `step`.
  Tensor sliced(int axis, Index start, Index length, Index step = 1) const;
  // One position along an axis, without that axis.
  Tensor selected(int axis, Index position) const;
  // With a new axis of length 1.
  Tensor expanded(int axis) const;
  // Axis i of the result is axis order[i] of this tensor.
  Tensor permuted(std::span<const int> order) const;
  Tensor swapped(int first, int second) const;
  // With one axis moved to another place, and the others in their order.
  Tensor moved(int from, int to) const;
  // Stretched to a shape; a ValueError if it does not broadcast to it.
  Tensor broadcast(const Shape& shape) const;

 private:
  Storage storage_;
  Index offset_;
  DType dtype_;
  Weak weak_ = Weak::No;
  bool literal_ = false;
  bool temporary_ = false;
  bool readOnly_ = false;
  Shape shape_;
  Strides strides_;
};

// An optional tensor argument, such as `out`.
using MaybeTensor = std::optional<Tensor>;

// The common dtype of the operands, weak scalars included.
DType resultType(std::span<const Tensor> operands);

// Whether the ranges of bytes that two tensors span intersect. They may still share no element.
bool mayOverlap(const Tensor& a, const Tensor& b);
// A ValueError for a read-only view. It must come before any write to an operand, since it also warns the host.
void requireWritable(const Tensor& tensor);

}  // namespace nd
