#include "ops/shape/dtype_views.h"

#include <algorithm>

#include "ops/creation/copy.h"
#include "ops/creation/filling.h"
#include "runtime/error.h"
#include "runtime/host.h"

namespace nd {
namespace {

bool holdsBools(DType dtype) {
  return dtype == Type::Bool || std::ranges::any_of(dtype.fields(), holdsBools, &Field::dtype);
}

Tensor withItemsize(const Tensor& a, DType dtype) {
  if (a.ndim() == 0) fail(ErrorKind::Value, "a 0-d {} tensor cannot be viewed as {}", a.dtype(), dtype);
  const int last = a.ndim() - 1;
  if (a.shape(last) != 1 && a.size() > 0 && a.stride(last) != a.itemsize()) {
    fail(ErrorKind::Value, "the last axis must be contiguous to view {} as {}: copy it first", a.dtype(), dtype);
  }
  const std::int64_t rowBytes = std::int64_t{a.shape(last)} * a.itemsize();
  const std::int64_t bytes = dtype.itemsize() < a.itemsize() ? a.itemsize() : rowBytes;
  if (dtype.itemsize() == 0 || bytes % dtype.itemsize() != 0) {
    fail(ErrorKind::Value, "{} bytes are not a whole number of {} items", bytes, dtype);
  }
  Shape shape = a.shape();
  Strides strides = a.strides();
  shape[last] = checkedLength(rowBytes / dtype.itemsize());
  strides[last] = dtype.itemsize();
  checkedCount(shape, 1);
  return a.view(shape, strides);
}

}  // namespace

Tensor viewAs(const Tensor& a, std::optional<DType> dtype) {
  if (!dtype || dtype == a.dtype()) return a;
  Tensor result = (dtype->itemsize() == a.itemsize() ? a : withItemsize(a, *dtype)).reinterpreted(*dtype);
  announceBitsRead();
  if (holdsBools(*dtype)) normalizeBools(result = copy(result, Order::Keep));
  if (holdsBools(*dtype) || holdsBools(a.dtype())) result.makeReadOnly();
  return result;
}

}  // namespace nd
