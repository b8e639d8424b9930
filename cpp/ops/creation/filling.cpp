#include "ops/creation/filling.h"

#include <algorithm>
#include <cstring>

#include "core/nonnumeric_promotion.h"
#include "kernels/byte_swap.h"
#include "ops/creation/copy.h"
#include "ops/elementwise/ufunc.h"
#include "ops/nonnumeric/text_and_records.h"
#include "runtime/error.h"
#include "runtime/host.h"

namespace nd {

Tensor emptyInOrder(const Shape& shape, DType dtype, Order order) {
  if (dtype.isText() && dtype.itemsize() == 0) dtype = DType::text(dtype.type(), 1);
  Tensor result = Tensor::empty(shape, dtype);
  if (order != Order::F) return result;
  Shape reversed = shape;
  std::ranges::reverse(reversed);
  return reversedAxes(result.view(reversed, contiguousStrides(reversed, dtype.itemsize())));
}

Tensor cleared(const Tensor& tensor) {
  if (tensor.size() == 0) return tensor;
  constexpr double kSmallBytes = 4096;
  if (tensor.nbytes() <= kSmallBytes && tensor.isContiguous()) {
    requireWritable(tensor);
    std::memset(tensor.data(), 0, tensor.size() * tensor.itemsize());
    return tensor;
  }
  const Tensor zero = Tensor::empty({}, tensor.dtype());
  std::memset(zero.data(), 0, zero.itemsize());
  return filled(tensor, zero);
}

Tensor zeros(const Shape& shape, DType dtype) { return cleared(Tensor::empty(shape, dtype)); }

Tensor filled(const Tensor& tensor, const Tensor& value) {
  assign(tensor, converted(value, tensor.dtype()));
  return tensor;
}

Tensor full(const Shape& shape, const Tensor& value, std::optional<DType> dtype) {
  return filled(Tensor::empty(shape, dtype.value_or(value.dtype())), value);
}

Tensor ones(const Shape& shape, DType dtype) { return full(shape, Tensor::scalar(std::int8_t{1}), dtype); }

Tensor eye(std::int64_t rows, std::optional<std::int64_t> columns, AnyInteger offset, DType dtype, Order order) {
  const std::int64_t diagonal = offset.value;
  Tensor result = cleared(emptyInOrder({checkedLength(rows), checkedLength(columns.value_or(rows))}, dtype, order));
  if (diagonal <= -rows || diagonal >= result.shape(1)) return result;
  const auto row = static_cast<Index>(std::max<std::int64_t>(-diagonal, 0));
  const auto column = static_cast<Index>(std::max<std::int64_t>(diagonal, 0));
  const Index length = std::min(result.shape(0) - row, result.shape(1) - column);
  const Index shift = row * result.stride(0) + column * result.stride(1);
  assign(result.view({length}, {result.stride(0) + result.stride(1)}, shift), ones({}, result.dtype()));
  return result;
}

Tensor frombuffer(const Tensor& bytes, DType dtype, std::int64_t count, std::int64_t offset, bool isBigEndian) {
  announceBitsRead();
  const Index size = bytes.size() * bytes.itemsize();
  if (dtype.itemsize() == 0) fail(ErrorKind::Value, "items of dtype {} have no size", dtype);
  if (offset < 0 || offset > size) fail(ErrorKind::Value, "offset {} is outside the buffer of {} bytes", offset, size);
  const Index left = size - static_cast<Index>(offset);
  if (count < 0 && left % dtype.itemsize() != 0) {
    fail(ErrorKind::Value, "{} bytes are not a whole number of {} items", left, dtype);
  }
  if (count > left / dtype.itemsize())
    fail(ErrorKind::Value, "{} bytes are too few for {} {} items", left, count, dtype);
  const Index length = count < 0 ? left / dtype.itemsize() : static_cast<Index>(count);
  Tensor result = copy(bytes.view({length}, {dtype.itemsize()}, static_cast<Index>(offset)).reinterpreted(dtype));
  const Index width = dtype.isText() ? characterSize(dtype) : dtype.real().itemsize();
  if (isBigEndian && width > 1) kernels::swapBytes(result.data(), length * dtype.itemsize() / width, width);
  normalizeBools(result);
  return result;
}

void normalizeBools(const Tensor& tensor) {
  for (const Field& field : tensor.dtype().fields()) normalizeBools(fieldOf(tensor, field));
  if (tensor.dtype() != Type::Bool) return;
  applyInto<"notEqual">(tensor, tensor.reinterpreted(Type::UInt8), Tensor::scalar(std::uint8_t{0}));
}

}  // namespace nd
