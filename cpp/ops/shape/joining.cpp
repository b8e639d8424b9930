#include "ops/shape/joining.h"

#include "ops/creation/copy.h"
#include "ops/shape/views.h"
#include "runtime/error.h"

namespace nd {
namespace {

void requireSome(const std::vector<Tensor>& tensors) {
  if (tensors.empty()) fail(ErrorKind::Value, "at least one tensor is needed");
}

Shape joinedShape(const std::vector<Tensor>& tensors, int axis) {
  Shape shape = tensors[0].shape();
  std::int64_t length = 0;
  for (const Tensor& tensor : tensors) {
    if (tensor.ndim() == shape.size()) shape[axis] = tensor.shape(axis);
    if (tensor.shape() != shape) {
      fail(ErrorKind::Value, "shapes {} and {} must match except along axis {}", tensors[0].shape(), tensor.shape(),
           axis);
    }
    length += tensor.shape(axis);
  }
  shape[axis] = checkedLength(length);
  return shape;
}

}  // namespace

Tensor concatenate(const std::vector<Tensor>& tensors, std::optional<int> axis, const MaybeTensor& out,
                   std::optional<DType> dtype, Casting casting) {
  requireSome(tensors);
  if (out && dtype) fail(ErrorKind::Type, "give either out or dtype, not both");
  const DType type = out ? out->dtype() : dtype ? *dtype : resultType(tensors);
  if (!axis) {
    std::vector<Tensor> flat;
    flat.reserve(tensors.size());
    for (const Tensor& tensor : tensors)
      flat.push_back(ravel(tensor.weak() == Weak::No ? tensor : astype(tensor, type)));
    return deliver(concatenate(flat, 0, {}, type, casting), out);
  }
  if (tensors[0].ndim() == 0) fail(ErrorKind::Value, "0-d tensors cannot be concatenated");
  const int along = normalizeAxis(*axis, tensors[0].ndim());
  const Tensor result = Tensor::empty(joinedShape(tensors, along), type);
  Index start = 0;
  for (const Tensor& tensor : tensors) {
    // JavaScript numbers are exempt from the casting rule: whole ones are float64 only because JavaScript has no ints.
    if (!tensor.isLiteral()) requireCast(tensor.dtype(), type, casting);
    assign(result.sliced(along, start, tensor.shape(along)), tensor);
    start += tensor.shape(along);
  }
  return deliver(result, out);
}

Tensor stack(const std::vector<Tensor>& tensors, int axis, const MaybeTensor& out, std::optional<DType> dtype,
             Casting casting) {
  requireSome(tensors);
  const int along = normalizeAxis(axis, tensors[0].ndim() + 1);
  std::vector<Tensor> layers;
  layers.reserve(tensors.size());
  for (const Tensor& tensor : tensors) {
    if (tensor.shape() != tensors[0].shape()) {
      fail(ErrorKind::Value, "shapes {} and {} must be the same", tensors[0].shape(), tensor.shape());
    }
    layers.push_back(tensor.expanded(along));
    if (tensor.isLiteral()) layers.back().makeLiteral();
  }
  return concatenate(layers, along, out, dtype, casting);
}

}  // namespace nd
